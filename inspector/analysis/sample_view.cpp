#include "analysis/sample_view.h"

#include "analysis/occurrence.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack {

std::vector<WholeSample> joined_samples(const Capture& capture) {
    if (!capture.program || capture.tracks.size() < 2) return {};
    std::vector<WholeSample> samples = whole_samples(capture);
    if (samples.size() == capture.tracks.size()) return {};
    return samples;
}

RayTree SampleView::tree(int index, RayValues values) const {
    std::span<const std::size_t> handovers;
    if (!joined_.empty()) handovers = joined_[index].handovers;
    return build_ray_tree(capture_, (*this)[index], handovers, values);
}

ThreadId SampleView::thread_at(int index, std::size_t step) const {
    if (joined_.empty()) return capture_.tracks[index].thread;
    const WholeSample& sample = joined_[index];
    auto launches = std::ranges::upper_bound(sample.handovers, step) - sample.handovers.begin();
    ThreadId found = sample.track.thread;
    for (const ThreadId& thread : sample.threads) {
        if (thread.launch == found.launch) continue;
        if (launches-- == 0) break;
        found = thread;
    }
    return found;
}

std::string_view SampleView::noun() const {
    if (size() == 0) return capture_.program ? "thread" : "sample";
    const Track& first = (*this)[0];
    const Track& last = (*this)[size() - 1];
    if (first.sample || last.sample) return "sample";
    return first.thread.launch != last.thread.launch ? "launch" : "thread";
}

std::string SampleView::title(int index) const {
    const Track& track = (*this)[index];
    if (track.sample) return fmt::format("sample {}", *track.sample);
    if (is_host_code(capture_, track.thread)) return "host code";
    const std::string& kernel = capture_.launches[track.thread.launch].site.name;
    std::string text = fmt::format("thread {}", index_in_launch(capture_, track.thread));
    if (!kernel.empty()) text += " of " + kernel;
    return noun() == "launch" ? fmt::format("launch {}, {}", track.thread.launch, text) : text;
}

} // namespace raystack
