#pragma once

#include "remote/send_window.h"
#include "worker/pipe_connection.h"

#include <array>

namespace raystack::remote {

/// In order of urgency. Messages keep their order within a lane.
enum class Lane { Control, Glimpses, Answers, ObserverSight, CameraSight, Film };

/// Messages between two machines. Each is compressed, and cut into Pieces so that an urgent one waits for no
/// large one. Both ends keep answering while their owners are busy, so silence means that the link is lost.
/// Any thread may send, and one receives.
class Link {
public:
    /// `patience` is the longest silence.
    Link(int input, int output, Seconds patience = Seconds(15));
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link();

    /// As `post` takes it. See protocol::squeeze for `record_size`.
    static std::string pack(const protocol::Message& message, std::size_t record_size = 1);

    /// With a key, it takes the place of a message with the same key that has not started to go.
    void post(std::string packed, Lane lane = Lane::Control, std::optional<std::uint64_t> key = {});
    void send(const protocol::Message& message) { post(pack(message)); }

    /// Drops what the lane has not sent, even in the middle of a message.
    void abandon(Lane lane);
    bool is_idle(Lane lane);
    /// The shortest, in seconds.
    double round_trip();

    /// Waits until all that was posted has arrived, or the link has ended.
    void flush();

    /// As Connection's. Throws LinkDown after a silence.
    std::optional<Messages> receive(std::optional<Seconds> patience = {});

private:
    struct Outgoing {
        std::string bytes;
        std::optional<std::uint64_t> key;
        std::size_t sent = 0;
    };
    static constexpr std::size_t lane_count = static_cast<std::size_t>(Lane::Film) + 1;

    void listen(const std::stop_token& stop, Seconds patience);
    void take(const protocol::Piece& piece);
    void take(const protocol::Receipt& receipt);
    /// Needs the lock.
    void send_pieces();

    PipeConnection pipe_;
    std::mutex mutex_;
    std::condition_variable drained_;
    std::array<std::deque<Outgoing>, lane_count> lanes_;
    SendWindow window_;
    bool ended_ = false;
    std::array<std::string, lane_count> arriving_; ///< the listener's
    Inbox<std::string> arrived_;
    std::jthread listener_;
};

} // namespace raystack::remote
