#pragma once

#include "analysis/findings.h"
#include "render/schedule.h"

namespace raystack {

/// Renders a frame with every thread checking what it watches. To cancel it, stop calling `step`.
class Scan {
public:
    Scan(Device& device, std::shared_ptr<const ResidentScene> scene, const Tuning& tuning = {});
    /// Goes on from these sums, and scans their window only.
    Scan(Device& device, std::shared_ptr<const ResidentScene> scene, const Tuning& tuning, const Sums& start);

    /// Runs one launch. The schedule must not be finished.
    void step();

    const Schedule& schedule() const { return schedule_; }
    std::vector<FilmPixel> sums() const { return film_->sums(); }
    std::vector<Finding> findings() const;
    /// The same without their leads, which takes no time on the device.
    std::vector<Finding> bare_findings() const { return findings_.sorted(); }

private:
    void add_findings(Recording recording, const Launch& launch);

    Device& device_;
    std::shared_ptr<const ResidentScene> scene_;
    Schedule schedule_;
    std::unique_ptr<Film> film_;
    std::uint32_t capacity_ = 1 << 16;
    FindingList findings_;
};

/// Replays the first sample of each NaN or infinity, for its lead.
std::vector<Finding> with_leads(Device& device, const ResidentScene& scene, std::vector<Finding> findings);

} // namespace raystack
