// Finds what a ray hits, by the walk that suits the device. Both give the same hit.
#pragma once

#ifdef __CUDACC__
#include <raystack/kernel/binary_walk.h>
#else
#include <raystack/kernel/wide_walk.h>
#endif

namespace raystack::kernel {

/// Calls `count` for each node, instance, and triangle or wide leaf that it tests.
template <class Count>
RS_DEVICE Hit counted_walk(const WorldView& world, const Ray& ray, bool any, bool holes, Count count) {
#ifdef __CUDACC__
    return binary_walk(world, ray, any, holes, count);
#else
    return wide_walk(world, ray, any, holes, count);
#endif
}

/// One copy serves every kind of ray, which keeps a kernel's hot code within the instruction cache. A GPU
/// passes values in registers, and a CPU would copy them.
#ifdef __CUDACC__
template <bool Holes>
RS_PURE Hit walk(WorldView world, Ray ray, bool any) {
    return counted_walk(world, ray, any, Holes, [] {});
}
#else
RS_PURE Hit walk(const WorldView& world, const Ray& ray, bool any) {
    return counted_walk(world, ray, any, true, [] {});
}
#endif

/// The nearest hit; or with `any`, whichever is found first. A constant false for `holes` promises that every
/// surface is opaque, which frees the registers that a GPU would keep for looking up textures.
RS_DEVICE Hit traverse(const SceneView& scene, const Ray& ray, bool any, [[maybe_unused]] bool holes = true) {
#ifdef __CUDACC__
    return holes ? walk<true>(scene.world, ray, any) : walk<false>(scene.world, ray, any);
#else
    return walk(scene.world, ray, any);
#endif
}

} // namespace raystack::kernel
