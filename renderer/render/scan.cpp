#include "render/scan.h"

#include "render/replay.h"
#include "support/stopwatch.h"

namespace raystack {

Scan::Scan(Device& device, std::shared_ptr<const ResidentScene> scene, const Tuning& tuning)
    : device_(device), scene_(std::move(scene)), schedule_(scene_->settings, tuning),
      film_(device.make_film(schedule_.region())) {}

void Scan::step() {
    const std::array launches = {schedule_.next()};
    const Stopwatch watch;
    for (;;) {
        const Recording recording = film_->expose(
            *scene_, launches,
            {.mode = probe::Mode::Scanning, .capacity = capacity_, .detail_capacity = capacity_});
        if (recording.dropped == 0) {
            findings_.add(decode(recording, device_, *scene_, launches));
            break;
        }
        capacity_ = static_cast<std::uint32_t>(recording.records.size() + recording.dropped) / 2 * 3;
    }
    schedule_.report(launches.front(), watch.seconds());
}

std::vector<Finding> Scan::findings() const {
    std::vector<Finding> findings = findings_.sorted();
    for (Finding& finding : findings) {
        if (finding.kind != FindingKind::Nan && finding.kind != FindingKind::Inf) continue;
        for (const Finding& replayed :
             findings_of(replay_sample(device_, *scene_, *finding.pixel, *finding.sample)))
            if (replayed.site == finding.site) finding.lead = replayed.lead;
    }
    return findings;
}

} // namespace raystack
