#include "render/scan.h"

#include "render/replay.h"
#include "support/stopwatch.h"

#include <algorithm>
#include <map>
#include <utility>

namespace raystack {
namespace {

/// Samples whose only finding is the same.
struct Repeats {
    probe::Record first; ///< the lowest sample, then row, then column
    std::vector<Pixel> others;
};

Pixel pixel_of(const probe::Record& finding) {
    return {static_cast<int>(finding.payload.words[probe::PixelX]),
            static_cast<int>(finding.payload.words[probe::PixelY])};
}

auto rank_of(const probe::Record& finding) {
    return std::tuple(finding.payload.words[probe::SampleIndex], pixel_of(finding).y, pixel_of(finding).x);
}

/// A scan may meet millions of one finding, and only the first needs decoding. This takes the others out.
std::map<std::pair<U32, U32>, Repeats> take_repeats(Recording& recording, const Launch& launch) {
    const auto thread_of = [&](const probe::Record& record) {
        return U64{record.block} * launch.block_size() + record.thread;
    };
    std::vector<bool> seen(launch.thread_count()), has_several(seen);
    for (const probe::Record& record : recording.records) {
        has_several[thread_of(record)] = seen[thread_of(record)];
        seen[thread_of(record)] = true;
    }
    std::map<std::pair<U32, U32>, Repeats> groups;
    std::vector<probe::Record> kept;
    for (probe::Record record : recording.records) {
        if (record.kind != EventKind::Finding || has_several[thread_of(record)]) {
            kept.push_back(record);
            continue;
        }
        const auto [group, is_new] =
            groups.try_emplace({record.site, record.payload.words[probe::Kind]}, Repeats{record});
        if (is_new) continue;
        if (rank_of(record) < rank_of(group->second.first)) std::swap(record, group->second.first);
        group->second.others.push_back(pixel_of(record));
    }
    for (const auto& [key, group] : groups) kept.push_back(group.first);
    recording.records = std::move(kept);
    return groups;
}

} // namespace

Scan::Scan(Device& device, std::shared_ptr<const ResidentScene> scene, const Tuning& tuning)
    : device_(device), scene_(std::move(scene)), schedule_(scene_->settings, tuning),
      film_(device.make_film(schedule_.region())) {}

Scan::Scan(Device& device, std::shared_ptr<const ResidentScene> scene, const Tuning& tuning,
           const Sums& start)
    : device_(device), scene_(std::move(scene)), schedule_(scene_->settings, tuning, start),
      film_(film_from(device, start)) {}

void Scan::step() {
    const std::array launches = {schedule_.next()};
    const Stopwatch watch;
    for (;;) {
        Recording recording = film_->expose(
            *scene_, launches,
            {.mode = probe::Mode::Scanning, .capacity = capacity_, .detail_capacity = capacity_});
        if (recording.dropped == 0) {
            add_findings(std::move(recording), launches.front());
            break;
        }
        capacity_ = static_cast<std::uint32_t>(recording.records.size() + recording.dropped) / 2 * 3;
    }
    schedule_.report(launches.front(), device_.busy_seconds(watch));
}

void Scan::add_findings(Recording recording, const Launch& launch) {
    if (recording.records.empty()) return;
    const auto repeats = take_repeats(recording, launch);
    const Capture capture = decode(recording, device_, *scene_, {&launch, 1});
    findings_.add(capture);
    for (const auto& [key, group] : repeats) {
        const auto first = std::ranges::find(
            capture.tracks, ThreadId{0, group.first.block, group.first.thread}, &Track::thread);
        if (first != capture.tracks.end() && !first->events.empty())
            findings_.add_repeats(capture, *first, group.others);
    }
}

std::vector<Finding> Scan::findings() const {
    return with_leads(device_, *scene_, bare_findings());
}

std::vector<Finding> with_leads(Device& device, const ResidentScene& scene, std::vector<Finding> findings) {
    for (Finding& finding : findings) {
        if (finding.kind != FindingKind::Nan && finding.kind != FindingKind::Inf) continue;
        for (const Finding& replayed :
             findings_of(replay_sample(device, scene, *finding.pixel, *finding.sample)))
            if (replayed.site == finding.site) finding.lead = replayed.lead;
    }
    return findings;
}

} // namespace raystack
