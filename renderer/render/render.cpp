#include "render/render.h"

#include "support/stopwatch.h"

#include <algorithm>

namespace raystack {

Render::Render(Device& device, std::shared_ptr<const ResidentScene> scene, const Tuning& tuning)
    : scene_(std::move(scene)), schedule_(scene_->settings, tuning),
      film_(device.make_film(schedule_.region())) {}

void Render::step() {
    const Launch& launch = launches_.emplace_back(schedule_.next());
    const Stopwatch watch;
    film_->expose(*scene_, launch);
    const double seconds = watch.seconds();
    schedule_.report(launch, seconds);
    seconds_ += seconds;
}

Developed Render::develop() {
    Developed developed = film_->develop(schedule_.samples());
    const Rect region = schedule_.region();
    const Rect frame{0, 0, scene_->settings.width, scene_->settings.height};
    if (region.size() == frame.size()) return developed;

    Image whole{frame.width, frame.height, std::vector<Color>(frame.size())};
    for (int y = region.y; y < region.y + region.height; ++y)
        std::copy_n(&developed.image.pixels[region.index_of(region.x, y)], region.width,
                    &whole.pixels[frame.index_of(region.x, y)]);
    developed.image = std::move(whole);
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
