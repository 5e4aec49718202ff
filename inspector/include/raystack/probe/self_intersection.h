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

/// The probe knows no surfaces, so it goes by distance: a hit within rounding error of the one before. That
/// is 2e-5, less in a small scene, and eight ULPs in a large one, and so below the offsets that tracers use.
RS_COLD void check_hit(const Origin& origin, const Payload& ray) {
    RS_SHARE_REGISTERS(check_hit);
    ThreadState& state = *thread_state();
    const auto number = [&](int word) { return float_from_bits(ray.words[word]); };
    const Triple from = {number(0), number(1), number(2)}, along = {number(3), number(4), number(5)};
    const float t = number(6);
    const auto kind = static_cast<RayKind>(ray.words[7]);
    const bool hit = t > 0 && t < 1e20F;
    const Triple step = {along.x * t, along.y * t, along.z * t};
    const Triple to = {from.x + step.x, from.y + step.y, from.z + step.z};
    const float scale = larger(reach(from), state.hit_distance);
    const float tolerance = larger(1e-6F * reach(from), 2e-5F * (scale < 1 ? scale : 1));

    // A ray that was moved off the last hit may rightly meet a neighbouring face at once.
    float distance = reach(step);
    const float offset = reach({from.x - state.hit[0], from.y - state.hit[1], from.z - state.hit[2]});
    if (state.hit_distance > 0 && offset < 1000 * tolerance) distance = larger(distance, offset);

    if (kind != RayKind::Shadow) {
        state.hit[0] = to.x;
        state.hit[1] = to.y;
        state.hit[2] = to.z;
        state.hit_distance = hit ? larger(reach(step), scale) : 0;
    }
    if (hit && kind != RayKind::Camera && reach(along) > 0 && distance < tolerance)
        write_finding(origin, FindingKind::SelfIntersection, Evidence{bits_of(t)});
}

} // namespace raystack::probe
