#pragma once

#include "remote/link.h"
#include "support/stopwatch.h"

#include <map>

namespace raystack::remote {

/// Sends a worker's frames and sights as fast as the link takes them, and drops those that are overtaken.
/// The first of a new scene or viewpoint goes at once, as a small glimpse. Finer ones follow, on another
/// thread.
class PictureFeed {
public:
    explicit PictureFeed(Link& link);

    void show(protocol::Frame frame);
    void show(protocol::Sighted sighted);

    /// The last frame of a render that is stopped goes exactly, as that of one that has finished does.
    void set_stopped(bool stopped);

    /// If the click shows a rounded value of a frame that was sent, gives it the exact one.
    void sharpen(protocol::CapturePixel& click);

private:
    using Picture = std::variant<protocol::Frame, protocol::Sighted>;
    /// How far the newest picture has been sent.
    enum class Stage { Unsent, Thinned, Whole };

    struct Stream {
        std::optional<Picture> newest;
        Stage stage = Stage::Unsent;
        std::uint64_t shown_pixels = 0; ///< in the largest that was sent since the glimpse
        std::uint64_t glimpses = 0;
        Stopwatch since_glimpse;
    };

    void show(Lane lane, Picture picture);
    void refine_all(const std::stop_token& stop);
    bool owes_more(const Stream& stream) const;
    /// Lets go of the lock while it compresses.
    void refine(Lane lane, Stream& stream, std::unique_lock<std::mutex>& lock);
    /// Notes that the newest picture goes with at most so many pixels, and gives the divisor for that.
    int take_step(Stream& stream, std::uint64_t most_pixels);

    Link& link_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::map<Lane, Stream> streams_;
    std::deque<protocol::Frame> rounded_; ///< the exact forms of the latest that went so
    bool stopped_ = false;
    std::jthread refiner_;
};

} // namespace raystack::remote
