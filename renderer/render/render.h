#pragma once

#include "render/schedule.h"

namespace raystack {

/// A progressive render of a frame. To cancel it, stop calling `step`.
class Render {
public:
    Render(Device& device, std::shared_ptr<const ResidentScene> scene, const Tuning& tuning = {});
    /// Goes on from these sums, and renders their window only.
    Render(Device& device, std::shared_ptr<const ResidentScene> scene, const Tuning& tuning,
           const Sums& start);

    /// Runs one launch. The schedule must not be finished.
    void step();

    const Schedule& schedule() const { return schedule_; }
    const ResidentScene& scene() const { return *scene_; }
    /// Spent in launches.
    double seconds() const { return seconds_; }

    /// The picture so far, black outside the region. The schedule must be even, with at least one sample.
    Developed develop();

    /// The sums of the region's pixels, row by row.
    std::vector<FilmPixel> sums() const { return film_->sums(); }

    /// The launches that gave a pixel its first `samples` samples.
    std::vector<Launch> launches_of(Pixel pixel, int samples) const;

private:
    Device& device_;
    std::shared_ptr<const ResidentScene> scene_;
    Schedule schedule_;
    std::unique_ptr<Film> film_;
    std::vector<Launch> launches_;
    double seconds_ = 0;
};

} // namespace raystack
