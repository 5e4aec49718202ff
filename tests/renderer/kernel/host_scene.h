#pragma once

#include "compile/resident_scene.h"
#include "renderer/support/stage.h"

#include <raystack/kernel.h>
#include <raystack/kernel/binary_walk.h>

namespace raystack::test {

/// A compiled scene that a test can call kernel code on directly.
class HostScene : private Memory {
public:
    /// With a GPU's layout, it uses a GPU's walk, and a `context` cannot trace rays.
    explicit HostScene(const Scene& scene, kernel::BvhLayout layout = kernel::BvhLayout::Wide)
        : layout_(layout), resident_(compile_scene(scene, assets_)) {}

    /// Contexts with different numbers draw independently.
    Context context(U32 number = 0) const { return {resident_->view, number % 4096, number / 4096, 0}; }

    Hit nearest(const Ray& ray) const { return walk(ray, false); }
    bool any(const Ray& ray) const { return static_cast<bool>(walk(ray, true)); }

    /// Throws if the ray hits nothing.
    Surface surface(const Ray& ray) const {
        const Hit hit = nearest(ray);
        if (!hit) throw std::runtime_error("the ray hits nothing");
        return context().surface(ray, hit);
    }

private:
    std::shared_ptr<const void> place(std::shared_ptr<const void> bytes, std::size_t) override {
        return bytes;
    }
    kernel::BvhLayout layout() const override { return layout_; }

    Hit walk(const Ray& ray, bool any) const {
        if (layout_ == kernel::BvhLayout::Wide) return kernel::traverse(resident_->view, ray, any);
        return kernel::binary_walk(resident_->view.world, ray, any, true, [] {});
    }

    kernel::BvhLayout layout_;
    AssetCache assets_{*this};
    std::shared_ptr<const ResidentScene> resident_;
};

inline Ray ray_along(Vec3 origin, Vec3 direction) {
    return {origin, normalize(direction), infinite(), RayKind::Camera};
}

} // namespace raystack::test
