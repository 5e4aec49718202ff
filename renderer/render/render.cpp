#include "render/render.h"

#include "support/stopwatch.h"

namespace raystack {

Render::Render(Device& device, std::shared_ptr<const ResidentScene> scene, const Tuning& tuning)
    : scene_(std::move(scene)), schedule_(scene_->settings, tuning),
      film_(device.make_film({0, 0, scene_->settings.width, scene_->settings.height})) {}

void Render::step() {
    const Launch& launch = launches_.emplace_back(schedule_.next());
    const Stopwatch watch;
    film_->expose(*scene_, launch);
    const double seconds = watch.seconds();
    schedule_.report(launch, seconds);
    seconds_ += seconds;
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
