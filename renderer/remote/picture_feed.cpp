#include "remote/picture_feed.h"

#include "remote/thinning.h"

#include <bit>
#include <cmath>

namespace raystack::remote {
namespace {

/// TCP starts slowly after a pause, and needs two round trips for the 40 kB that the first comes to.
constexpr std::uint64_t distant_glimpse_pixels = 16'000, near_glimpse_pixels = 64'000;
constexpr double near_round_trip = 0.005;
/// From one size of picture to the next.
constexpr std::uint64_t growth = 9;
/// Nothing finer goes for this long after a glimpse, in case another change follows.
constexpr double settling_seconds = 0.06;
/// The frame that is clicked may be seconds behind the newest that was sent, and small ones go 15 a second.
constexpr std::size_t fewest_rounded = 4, most_rounded = 150, most_rounded_bytes = 256 << 20;

std::uint64_t pixels_in(const protocol::Frame& frame) {
    return frame.image->pixels.size();
}

std::uint64_t pixels_in(const protocol::Sighted& sighted) {
    return sighted.sight->node.size();
}

bool is_same_view(const protocol::Frame& before, const protocol::Frame& now) {
    return before.revision == now.revision;
}

bool is_same_view(const protocol::Sighted& before, const protocol::Sighted& now) {
    return before.revision == now.revision && before.sight->viewpoint == now.sight->viewpoint;
}

/// A divisor of 0 leaves it as it is.
template <class Kind>
std::string pack_picture(const Kind& picture, int divisor) {
    return Link::pack(divisor > 0 ? thinned(picture, divisor) : picture,
                      std::is_same_v<Kind, protocol::Frame> ? sizeof(Color) : sizeof(float));
}

} // namespace

PictureFeed::PictureFeed(Link& link)
    : link_(link), refiner_([this](const std::stop_token& stop) { refine_all(stop); }) {}

void PictureFeed::show(protocol::Frame frame) {
    show(Lane::Film, std::move(frame));
}

void PictureFeed::show(protocol::Sighted sighted) {
    const Lane lane = sighted.eye == Eye::Observer ? Lane::ObserverSight : Lane::CameraSight;
    show(lane, std::move(sighted));
}

void PictureFeed::show(Lane lane, Picture picture) {
    const std::scoped_lock lock(mutex_);
    Stream& stream = streams_[lane];
    const bool continues = stream.newest && std::visit(
                                                [&]<class Kind>(const Kind& now) {
                                                    return is_same_view(std::get<Kind>(*stream.newest), now);
                                                },
                                                picture);
    stream.newest = std::move(picture);
    stream.stage = Stage::Unsent;
    changed_.notify_all();
    if (continues) return;

    link_.abandon(lane);
    ++stream.glimpses;
    stream.since_glimpse = {};
    const int divisor = take_step(stream, link_.round_trip() < near_round_trip ? near_glimpse_pixels
                                                                               : distant_glimpse_pixels);
    link_.post(std::visit([&](const auto& newest) { return pack_picture(newest, divisor); }, *stream.newest),
               Lane::Glimpses, static_cast<std::uint64_t>(lane));
}

void PictureFeed::set_stopped(bool stopped) {
    const std::scoped_lock lock(mutex_);
    stopped_ = stopped;
    changed_.notify_all();
}

void PictureFeed::sharpen(protocol::CapturePixel& click) {
    using Bits = std::array<U32, 3>;
    const std::scoped_lock lock(mutex_);
    for (const protocol::Frame& frame : rounded_) {
        const Image& image = *frame.image;
        if (frame.revision != click.revision || frame.samples != click.samples ||
            !Rect{0, 0, image.width, image.height}.contains(click.x, click.y))
            continue;
        const Color exact = image.at(click.x, click.y);
        if (std::bit_cast<Bits>(rounded(exact)) == std::bit_cast<Bits>(click.displayed))
            click.displayed = exact;
    }
}

int PictureFeed::take_step(Stream& stream, std::uint64_t most_pixels) {
    const std::uint64_t pixels =
        std::visit([](const auto& newest) { return pixels_in(newest); }, *stream.newest);
    const int divisor = std::max(static_cast<int>(std::ceil(std::sqrt(static_cast<double>(pixels) /
                                                                      static_cast<double>(most_pixels)))),
                                 1);
    stream.shown_pixels = std::min(pixels, most_pixels);
    if (divisor > 1) return divisor;

    const auto* frame = std::get_if<protocol::Frame>(&*stream.newest);
    stream.stage = frame != nullptr && !frame->preview ? Stage::Thinned : Stage::Whole;
    if (stream.stage == Stage::Whole) return 1;
    rounded_.push_back(*frame);
    const std::size_t kept =
        std::clamp(most_rounded_bytes / (pixels * sizeof(Color)), fewest_rounded, most_rounded);
    while (rounded_.size() > kept) rounded_.pop_front();
    return 1;
}

bool PictureFeed::owes_more(const Stream& stream) const {
    if (stream.stage != Stage::Thinned) return stream.stage == Stage::Unsent;
    return stopped_ || std::get<protocol::Frame>(*stream.newest).finished;
}

void PictureFeed::refine_all(const std::stop_token& stop) {
    const auto is_owed = [this](const auto& entry) { return owes_more(entry.second); };
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return std::ranges::any_of(streams_, is_owed); }) &&
           !stop.stop_requested()) {
        for (auto& [lane, stream] : streams_) {
            if (owes_more(stream) && stream.since_glimpse.seconds() > settling_seconds && link_.is_idle(lane))
                refine(lane, stream, lock);
        }
        changed_.wait_for(lock, std::chrono::milliseconds(4));
    }
}

void PictureFeed::refine(Lane lane, Stream& stream, std::unique_lock<std::mutex>& lock) {
    int divisor = 0;
    if (stream.stage == Stage::Thinned)
        stream.stage = Stage::Whole;
    else
        divisor = take_step(stream, std::max(stream.shown_pixels, distant_glimpse_pixels) * growth);
    const Picture picture = *stream.newest;
    const std::uint64_t glimpses = stream.glimpses;

    lock.unlock();
    std::string packed = std::visit([&](const auto& any) { return pack_picture(any, divisor); }, picture);
    lock.lock();
    if (stream.glimpses == glimpses) link_.post(std::move(packed), lane);
}

} // namespace raystack::remote
