// What every device runs around an integrator: one thread, one sample.
#pragma once

#include <raystack/kernel/camera.h>
#include <raystack/kernel/context.h>

namespace raystack::kernel {

struct alignas(16) SampleResult {
    Color radiance;
    U32 rays;
};

using Integrate = Color(Context&, Ray);
using RunSample = SampleResult(const SceneView&, U32 x, U32 y, U32 sample);

/// A pure function of its arguments.
template <Integrate& Integrator, bool Extras = true>
RS_DEVICE SampleResult run_sample(const SceneView& scene, U32 x, U32 y, U32 sample) {
    RS_PIXEL(x, y);
    RS_SAMPLE(sample);
    Context context(scene, x, y, sample, Extras);
    const Vec2 u_pixel = context.random_pair();
    RS_WATCH(u_pixel);
    Vec2 u_lens{};
    if (scene.camera.aperture_radius > 0) {
        u_lens = context.random_pair();
        RS_WATCH(u_lens);
    }
    const Vec2 film = {(static_cast<float>(x) + u_pixel.x) / static_cast<float>(scene.width),
                       (static_cast<float>(y) + u_pixel.y) / static_cast<float>(scene.height)};
    const Color radiance = Integrator(context, camera_ray(scene.camera, film, u_lens));
    RS_RESULT(radiance);
    return {radiance, context.rays_traced()};
}

} // namespace raystack::kernel
