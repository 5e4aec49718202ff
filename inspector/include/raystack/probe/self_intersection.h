// Notices a ray that hits the surface it leaves.
#pragma once

#include <raystack/probe/values.h>

namespace raystack::probe {

RS_DEVICE float larger(float a, float b) {
    return a > b ? a : b;
}

/// The largest component's size.
RS_DEVICE float reach(Triple v) {
    return larger(larger(larger(v.x, -v.x), larger(v.y, -v.y)), larger(v.z, -v.z));
}

/// The probe knows no surfaces, so it goes by distance: a hit within rounding error of the one before. That is
/// 2e-5, less in a small scene, and eight ULPs in a large one, and so below the offsets that tracers use.
RS_DEVICE void check_hit(Origin origin, Triple from, Triple along, float t, RayKind kind) {
    ThreadState& state = *thread_state();
    const bool hit = t >= 0 && t < 1e30F;
    const Triple step = {along.x * t, along.y * t, along.z * t};
    const Triple to = {from.x + step.x, from.y + step.y, from.z + step.z};
    const float scale = larger(reach(from), state.hit_distance);
    const float tolerance = larger(1e-6F * reach(from), 2e-5F * (scale < 1 ? scale : 1));

    // A ray that was moved off the last hit may rightly meet a neighbouring face at once.
    float distance = reach(step);
    const float offset = reach({from.x - state.hit[0], from.y - state.hit[1], from.z - state.hit[2]});
    if (state.hit_distance > 0 && offset < 1000 * tolerance) distance = larger(distance, offset);
    if (hit && kind != RayKind::Camera && reach(along) > 0 && distance < tolerance)
        write_finding(origin, FindingKind::SelfIntersection, bits_of(t), 0);

    if (kind == RayKind::Shadow) return;
    state.hit[0] = to.x;
    state.hit[1] = to.y;
    state.hit[2] = to.z;
    state.hit_distance = hit ? larger(reach(step), scale) : 0;
}

} // namespace raystack::probe
