#include "analysis/samples.h"

#include "analysis/ray_tree.h"

#include <algorithm>
#include <map>

namespace raystack {

std::vector<WholeSample> whole_samples(const Capture& capture) {
    std::vector<WholeSample> samples;
    std::map<std::tuple<bool, int, int, std::optional<int>>, std::size_t> places;
    for (const Track& track : capture.tracks) {
        std::size_t place = samples.size();
        if (track.pixel) {
            const std::tuple key(is_host_code(capture, track.thread), track.pixel->x, track.pixel->y,
                                 track.sample);
            place = places.try_emplace(key, place).first->second;
        }
        if (place == samples.size()) samples.push_back({{track.thread, track.pixel, track.sample}});
        WholeSample& sample = samples[place];
        if (!sample.threads.empty() && sample.threads.back().launch != track.thread.launch)
            sample.handovers.push_back(sample.track.events.size());
        sample.track.events.insert(sample.track.events.end(), track.events.begin(), track.events.end());
        if (sample.threads.empty() || sample.threads.back() != track.thread)
            sample.threads.push_back(track.thread);
    }
    return samples;
}

bool traces_light(const Track& track) {
    return std::ranges::any_of(track.events, [](const Event& event) {
        return event.kind == EventKind::Ray || event.kind == EventKind::Contribution ||
               event.kind == EventKind::Result;
    });
}

bool is_host_code(const LaunchShape& launch) {
    return launch.site.name == "host" && launch.site.file.empty();
}

bool is_host_code(const Capture& capture, const ThreadId& thread) {
    return is_host_code(capture.launches.at(thread.launch));
}

std::optional<Float3> mean_of(const std::vector<WholeSample>& samples) {
    Float3 sum{};
    float count = 0;
    bool has_colour = false;
    for (const WholeSample& sample : samples) {
        if (!traces_light(sample.track)) continue;
        const Float3 value = sample_value(sample.track);
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += value[i];
        ++count;
        for (const Event& event : sample.track.events)
            has_colour =
                has_colour || event.kind == EventKind::Contribution || event.kind == EventKind::Result;
    }
    if (!has_colour) return {};
    return Float3{sum[0] / count, sum[1] / count, sum[2] / count};
}

} // namespace raystack
