#include "worker/view_channel.h"

#include "support/stopwatch.h"

namespace raystack {
namespace {

/// Seconds to pack one of a pixel's values, pipe it and unpack it.
constexpr double sight_delivery = 3e-9;

} // namespace

ViewChannel::ViewChannel(Connection& connection, Device& device, Eye eye, double budget)
    : connection_(connection), device_(device), eye_(eye),
      pace_(budget, (eye == Eye::Observer ? 3 : 1) * sight_delivery) {}

void ViewChannel::look(const std::optional<Viewpoint>& viewpoint) {
    viewpoint_ = viewpoint && viewpoint->width > 0 && viewpoint->height > 0 ? viewpoint : std::nullopt;
    invalidate();
}

void ViewChannel::invalidate() {
    owes_glance_ = viewpoint_.has_value();
    full_size_.reset();
}

void ViewChannel::glance(const std::shared_ptr<const ResidentScene>& scene, protocol::Revision revision) {
    owes_glance_ = false;
    revision_ = revision;
    const std::uint64_t pixels = Rect{0, 0, viewpoint_->width, viewpoint_->height}.size();
    const int divisor = pace_.divisor(pixels, pixels);
    Survey survey(device_, scene, eye_, *viewpoint_, divisor);
    const Stopwatch watch;
    const std::uint64_t traced = survey.step();
    pace_.report(traced, watch.seconds());
    send(std::move(survey));
    if (divisor > 1) full_size_.emplace(device_, scene, eye_, *viewpoint_);
}

void ViewChannel::refine() {
    full_size_->step(pace_.pixels_in(pace_.budget() / 2));
    if (!full_size_->finished()) return;
    send(std::move(*full_size_));
    full_size_.reset();
}

void ViewChannel::send(Survey finished) {
    connection_.send(
        protocol::Sighted{eye_, revision_, std::make_shared<const Sight>(std::move(finished).take())});
}

} // namespace raystack
