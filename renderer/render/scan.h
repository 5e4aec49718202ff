#pragma once

#include "analysis/findings.h"
#include "device/device.h"
#include "device/film_pixel.h"
#include "render/schedule.h"

namespace raystack {

/// Renders a frame with every thread checking what it watches. To cancel it, stop calling `step`.
class Scan {
public:
    Scan(Device& device, std::shared_ptr<const ResidentScene> scene, const Tuning& tuning = {});

    /// Runs one launch. The schedule must not be finished.
    void step();

    const Schedule& schedule() const { return schedule_; }
    std::vector<FilmPixel> sums() const { return film_->sums(); }
    /// The first sample of each NaN or infinity is replayed, for its lead.
    std::vector<Finding> findings() const;

private:
    void add_findings(Recording recording, const Launch& launch);

    Device& device_;
    std::shared_ptr<const ResidentScene> scene_;
    Schedule schedule_;
    std::unique_ptr<Film> film_;
    std::uint32_t capacity_ = 1 << 16;
    FindingList findings_;
};

} // namespace raystack
