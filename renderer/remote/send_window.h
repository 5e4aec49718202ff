#pragma once

#include <algorithm>
#include <chrono>
#include <deque>

namespace raystack::remote {

/// Keeps as many bytes on their way as the network holds, and no more. Any more would wait in ssh's buffers
/// or a router's, where an urgent message cannot overtake them. A round trip that is longer than the shortest
/// shows such a queue.
class SendWindow {
public:
    using Clock = std::chrono::steady_clock;

    bool has_room() const { return in_flight_ < size_; }
    bool empty() const { return pieces_.empty(); }
    /// Seconds. 0 until one is measured.
    double round_trip() const { return shortest_; }

    void sent(std::size_t bytes, Clock::time_point now) {
        in_flight_ += bytes;
        pieces_.push_back({bytes, now, !has_room()});
    }

    /// The oldest piece has arrived. There must be one.
    void received(Clock::time_point now) {
        const auto [bytes, when, filled] = pieces_.front();
        pieces_.pop_front();
        in_flight_ -= bytes;
        const double trip = std::chrono::duration<double>(now - when).count();
        shortest_ = shortest_ == 0 ? trip : std::min(shortest_ + forgetting, trip);
        if (trip > shortest_ + longest_queue)
            size_ = std::max(size_ - bytes / 4, smallest);
        else if (filled)
            size_ = std::min(size_ + bytes / 2, largest);
    }

private:
    struct Sent {
        std::size_t bytes;
        Clock::time_point when;
        bool filled; ///< the window
    };

    static constexpr std::size_t smallest = 32 << 10, largest = 2 << 20; ///< the second is ssh's own window
    static constexpr double longest_queue = 0.012;
    /// Seconds for each piece, so that a route that has become longer is not taken for a queue for good.
    static constexpr double forgetting = 1e-5;

    std::deque<Sent> pieces_;
    std::size_t in_flight_ = 0;
    std::size_t size_ = 128 << 10;
    double shortest_ = 0;
};

} // namespace raystack::remote
