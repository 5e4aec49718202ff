// Chooses among lamps and emitters by what each could give to one point, after Conty Estevez and Kulla,
// "Importance Sampling of Many Lights with Adaptive Tree Splitting" (2018). Its angles are bounded linearly
// here.
#pragma once

#include <raystack/kernel/surface.h>
#include <raystack/kernel/warps.h>

namespace raystack {

struct LightChoice {
    int index;
    float chance;
};

namespace kernel {

/// `normal` is zero for a surface that takes light from both sides.
RS_DEVICE float importance(const LightNode& node, Vec3 position, Vec3 normal) {
    const Vec3 offset = node.centre - position;
    const float squared = dot(offset, offset) + dot(node.half_size, node.half_size);
    const float inverse = reciprocal(safe_root(squared));
    const float facing = (dot(normal, offset) + dot(absolute(normal), node.half_size)) * inverse;
    const float faced =
        fused(dot(absolute(node.axis), node.half_size) - dot(node.axis, offset), inverse, node.spread);
    return node.intensity * (is_zero(normal) ? 1 : maximum(facing, 0.0F)) * clamped(faced, 0.0F, 1.0F) *
           square(inverse);
}

/// Walks down by `u`; or along `trail`, if that is not 0. No branch is ever ruled out, so the bounds need not
/// be exact.
RS_PURE LightChoice descend_lights(Resident<LightNode> nodes, Vec3 position, Vec3 normal, float u,
                                   U64 trail) {
    constexpr float least_chance = 0x1p-8F;
    float chance = 1;
    int pair = 0;
    for (; pair >= 0; trail >>= 1) {
        const LightNode first = nodes[pair];
        const LightNode second = nodes[pair + 1];
        const float weight = importance(first, position, normal);
        const float total = weight + importance(second, position, normal);
        const float share = total > 0x1p-120F && total < 0x1p120F
                                ? clamped(ratio(weight, total), least_chance, 1 - least_chance)
                                : 0.5F;
        const bool turns = trail != 0 ? (trail & 1) != 0 : u >= share;
        const float taken = turns ? 1 - share : share;
        u = ratio(turns ? u - share : u, taken);
        chance *= taken;
        pair = turns ? second.children : first.children;
    }
    return {~pair, chance};
}

RS_DEVICE LightChoice descend_lights(const SceneView& scene, const Surface& from, float u, U64 trail) {
    return descend_lights(scene.light_tree, from.position,
                          from.material.transmission > 0 ? Vec3{} : from.normal, u, trail);
}

RS_DEVICE LightChoice choose_light(const SceneView& scene, const Surface& from, float u) {
    const CdfSample entry = sample_cdf(scene.light_entries.cdf, scene.light_entries.count, u);
    const int index = scene.light_entries.lights[entry.index];
    if (index != LightEntries::tree) return {index, entry.chance};
    const LightChoice choice = descend_lights(scene, from, entry.remainder, 0);
    return {choice.index, entry.chance * choice.chance};
}

/// With which `choose_light` gives this one.
RS_DEVICE float chance_of(const SceneView& scene, const Surface& from, const LightView& light) {
    return light.trail == 0 ? light.chance
                            : light.chance * descend_lights(scene, from, 0, light.trail).chance;
}

} // namespace kernel
} // namespace raystack
