#include "render/bias_check.h"

#include "device/sight_pixel.h"
#include "render/build_comparison.h"
#include "scene/region.h"

namespace raystack {
namespace {

BiasTest test_for(const Settings& settings) {
    const Rect region = region_of(settings);
    return {settings.width, settings.height, {region.x, region.y, region.width, region.height}};
}

Scene as_one_batch(Scene scene) {
    scene.settings.spp = (scene.settings.spp - 1) / bias_batches + 1;
    return scene;
}

} // namespace

Scene with_reference_tracer(Scene scene) {
    scene.kernel = {};
    scene.settings.integrator = Integrator::Path;
    scene.settings.clamp = 0;
    scene.settings.regularise = 0;
    return scene;
}

BiasCheck::BiasCheck(Device& device, const Scene& scene, const Tuning& tuning)
    : device_(device), subject_(as_one_batch(scene)), reference_(with_reference_tracer(subject_)),
      first_seed_(scene.settings.seed * bias_batches), tuning_(tuning), test_(test_for(scene.settings)) {
    start_batch();
}

void BiasCheck::step() {
    (own_->schedule().finished() ? other_ : own_)->step();
    if (!other_->schedule().finished()) return;
    finish_batch();
    if (!finished()) start_batch();
}

double BiasCheck::progress() const {
    if (finished()) return 1;
    return (test_.batches() + (own_->schedule().progress() + other_->schedule().progress()) / 2) /
           bias_batches;
}

BiasReport BiasCheck::report(double tolerance) const {
    BiasReport report = test_.report(tolerance);
    report.samples = report.batches * subject_.settings.spp;
    const ResidentScene& scene = other_->scene();
    Gaze gaze{.camera = scene.view.camera, .width = picture_.width, .height = picture_.height};
    gaze.camera.aperture_radius = 0;
    for (BiasedRegion& region : report.regions) {
        const int object = device_.look(scene, gaze, {region.pixel.x, region.pixel.y, 1, 1}).front().object;
        if (object >= 0) region.object = scene.label("object", object);
    }
    return report;
}

void BiasCheck::start_batch() {
    subject_.settings.seed = reference_.settings.seed = first_seed_ + test_.batches();
    own_ = std::make_unique<Render>(device_, device_.load(subject_), tuning_);
    other_ = std::make_unique<Render>(device_, device_.load(reference_), tuning_);
}

void BiasCheck::finish_batch() {
    const Image batch = other_->develop().image;
    test_.add(triples_of(own_->develop().image), triples_of(batch));
    if (picture_.pixels.empty()) picture_ = batch;
    const auto count = static_cast<float>(test_.batches());
    for (std::size_t index = 0; index < batch.pixels.size(); ++index)
        picture_.pixels[index] += (batch.pixels[index] - picture_.pixels[index]) / count;
}

} // namespace raystack
