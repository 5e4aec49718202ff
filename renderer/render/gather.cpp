#include "render/gather.h"

#include "device/sight_pixel.h"
#include "render/replay.h"
#include "scene/region.h"
#include "support/stopwatch.h"

namespace raystack {

namespace {

Settings with_one_sample(Settings settings) {
    settings.spp = 1;
    return settings;
}

} // namespace

Gather::Gather(Device& device, std::shared_ptr<const ResidentScene> scene, const LayerSpec& spec)
    : device_(device), scene_(std::move(scene)), spec_(spec),
      schedule_(with_one_sample(scene_->settings), {}),
      layer_(Layer::blank(scene_->settings.width, scene_->settings.height)) {}

void Gather::step() {
    const Launch launch = schedule_.next();
    const Stopwatch watch;
    spec_.source == LayerSpec::Source::BvhCost ? count_tests(launch.area) : gather_values(launch);
    schedule_.report(launch, device_.busy_seconds(watch));
}

void Gather::count_tests(Rect band) {
    Gaze gaze{.camera = scene_->view.camera, .width = layer_.width, .height = layer_.height, .counts = true};
    gaze.camera.aperture_radius = 0;
    for (int index = 0; const SightPixel& pixel : device_.look(*scene_, gaze, band)) {
        layer_.set({band.x + index % band.width, band.y + index / band.width},
                   {static_cast<float>(pixel.clay)});
        ++index;
    }
}

void Gather::gather_values(Launch launch) {
    launch.first_sample = spec_.sample;
    const auto records = static_cast<U32>(2 * launch.area.size()); // a pixel, and its value
    const probe::Control control{.mode = probe::Mode::Capturing,
                                 .capacity = records,
                                 .choice = probe::Choice::Everyone,
                                 .gathering = gathering_for(spec_)};
    const Recording recording = device_.make_film(launch.area)->expose(*scene_, {&launch, 1}, control);
    const Capture capture = decode(recording, device_, *scene_, {&launch, 1});
    add_gathered(layer_, capture);
}

Layer variance_layer(const Settings& settings, std::span<const FilmPixel> sums) {
    Layer layer = Layer::blank(settings.width, settings.height);
    const Rect region = region_of(settings);
    for (int index = 0; const FilmPixel& pixel : sums) {
        const Pixel place{region.x + index % region.width, region.y + index / region.width};
        ++index;
        const int samples = pixel.next_sample;
        if (samples < 2) continue;
        const double mean = luminance(pixel.mean(samples));
        const double variance = (pixel.squares - samples * mean * mean) / (samples - 1);
        const bool constant = is_finite(static_cast<float>(mean)) && pixel.brightest == pixel.darkest;
        layer.set(place, {constant || variance < 0 ? 0 : static_cast<float>(variance)});
    }
    return layer;
}

} // namespace raystack
