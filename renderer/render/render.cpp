#include "render/render.h"

#include "support/stopwatch.h"

#include <algorithm>

namespace raystack {

Render::Render(Device& device, std::shared_ptr<const ResidentScene> scene, const Tuning& tuning)
    : device_(device), scene_(std::move(scene)), schedule_(scene_->settings, tuning),
      film_(device.make_film(schedule_.region())) {}

Render::Render(Device& device, std::shared_ptr<const ResidentScene> scene, const Tuning& tuning,
               const Sums& start)
    : device_(device), scene_(std::move(scene)), schedule_(scene_->settings, tuning, start),
      film_(film_from(device, start)) {}

void Render::step() {
    const Launch& launch = launches_.emplace_back(schedule_.next());
    const Stopwatch watch;
    film_->expose(*scene_, launch);
    const double seconds = device_.busy_seconds(watch);
    schedule_.report(launch, seconds);
    seconds_ += seconds;
}

Developed Render::develop() {
    Developed developed = film_->develop(schedule_.samples());
    developed.image = in_frame(std::move(developed.image), schedule_.region(), scene_->settings);
    return developed;
}

std::vector<Launch> Render::launches_of(Pixel pixel, int samples) const {
    std::vector<Launch> found;
    for (Launch launch : launches_) {
        if (launch.first_sample >= samples) break;
        launch.sample_count = minimum(launch.sample_count, samples - launch.first_sample);
        if (launch.area.contains(pixel.x, pixel.y)) found.push_back(launch);
    }
    return found;
}

} // namespace raystack
