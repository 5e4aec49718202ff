// Ambient occlusion: how much of the sky a point can see.
#include <raystack/kernel.h>
using namespace raystack;

RS_PARAMETER(float, radius, 1, 0, 100, "How far away an occluder still counts");

RS_DEVICE Color integrate(Context& context, Ray ray) {
    const Hit hit = context.intersect(ray);
    if (!hit) return splat(1);
    const Surface surface = context.surface(ray, hit);
    const Vec3 local = sample_cosine_hemisphere(context.random_pair());
    Ray up = surface.spawn(Basis::around(surface.normal).to_world(local), RayKind::Shadow);
    up.t_max = radius;
    return context.occluded(up) ? splat(0) : splat(1);
}
