#include "render/build_comparison.h"

#include "render/replay.h"
#include "scene/kernel_choice.h"

#include <algorithm>

namespace raystack {
namespace {

Float3 triple_of(Color colour) {
    return {colour.x, colour.y, colour.z};
}

/// `a` and `b` hold the result of each sample.
Cause cause_from(const Side& side_a, const Side& side_b, const Capture& a, const Capture& b,
                 std::optional<int> sample) {
    Cause cause{.pixel = *a.pixel, .change = relative_change(*a.value, *b.value)};
    rank_samples(a, b, cause);
    cause.sample = sample.value_or(cause.sample);
    if (a.verified == true && b.verified == true)
        find_cause(replay_sample(*side_a.device, *side_a.scene, cause.pixel, cause.sample),
                   replay_sample(*side_b.device, *side_b.scene, cause.pixel, cause.sample), cause);
    return cause;
}

} // namespace

std::string name_of(const Side& side) {
    return variant_name(side.scene->settings, side.scene->code, side.device->kind());
}

std::vector<Float3> triples_of(const Image& image) {
    std::vector<Float3> triples(image.pixels.size());
    std::ranges::transform(image.pixels, triples.begin(), triple_of);
    return triples;
}

Cause cause_at(const Side& a, const Side& b, Pixel pixel, std::optional<int> sample) {
    const CaptureRequest results{.pixel = pixel, .detail_count = 0};
    return cause_from(a, b, trace_pixel(*a.device, *a.scene, results),
                      trace_pixel(*b.device, *b.scene, results), sample);
}

BuildComparison::BuildComparison(const Side& a, const Side& b, std::size_t causes, double tolerance,
                                 const Tuning& tuning)
    : a_(a), b_(b), causes_(causes), tolerance_(tolerance), render_a_(*a.device, a.scene, tuning),
      render_b_(*b.device, b.scene, tuning) {}

void BuildComparison::step() {
    if (rendering()) {
        (render_a_.schedule().progress() <= render_b_.schedule().progress() ? render_a_ : render_b_).step();
        if (render_a_.schedule().finished() && render_b_.schedule().finished()) compare_films();
        return;
    }
    const Pixel pixel = queue_[explained_++];
    const auto results = [pixel](const Side& side, const Image& film) {
        const Launch all{{pixel.x, pixel.y, 1, 1}, 0, side.scene->settings.spp};
        return replay_pixel(*side.device, *side.scene, {&all, 1}, {.pixel = pixel, .detail_count = 0},
                            film.at(pixel.x, pixel.y));
    };
    Cause cause = cause_from(a_, b_, results(a_, picture_), results(b_, other_picture_), {});
    cause.change = changes_->map.values[changes_->map.index_of(pixel)][0];
    changes_->add(cause);
}

double BuildComparison::progress() const {
    if (rendering()) return (render_a_.schedule().progress() + render_b_.schedule().progress()) / 2;
    return finished() ? 1 : static_cast<double>(explained_) / static_cast<double>(queue_.size());
}

void BuildComparison::compare_films() {
    picture_ = render_a_.develop().image;
    other_picture_ = render_b_.develop().image;
    changes_ = changes_between(triples_of(picture_), triples_of(other_picture_), picture_.width,
                               picture_.height, tolerance_);
    changes_->samples = render_a_.schedule().samples();
    changes_->pixels = render_a_.schedule().region().size();
    queue_ = most_changed(changes_->map, causes_);
}

} // namespace raystack
