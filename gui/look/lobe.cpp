#include "look/lobe.h"

#include "analysis/closeness.h"
#include "compile/materials.h"

#include <raystack/kernel/bsdf.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace raystack::gui {
namespace {

/// Notes whether anything that it was asked for is missing.
class HitReader {
public:
    explicit HitReader(const TracedRay& ray) : ray_(ray) {}

    const WatchedValue* find(std::string_view name) const {
        const auto found = std::ranges::find_if(
            ray_.values, [&](const WatchedValue& value) { return value.site.name == name; });
        return found != ray_.values.end() ? &*found : nullptr;
    }

    float number(std::string_view name, std::size_t component = 0) {
        const WatchedValue* value = find(name);
        const bool is_there = value != nullptr && component < value->components.size();
        const double found = is_there ? number_of(value->components[component]).value_or(NAN) : NAN;
        complete_ = complete_ && std::isfinite(found);
        return static_cast<float>(found);
    }

    Vec3 vector(std::string_view name) { return {number(name, 0), number(name, 1), number(name, 2)}; }
    bool complete() const { return complete_; }

private:
    const TracedRay& ray_;
    bool complete_ = true;
};

Vec3 unit_direction(const TracedRay& ray) {
    return normalize_or({ray.direction[0], ray.direction[1], ray.direction[2]}, {0, 0, 1});
}

bool is_thin_wall(const Scene* scene, const std::string& name) {
    return scene != nullptr && std::ranges::any_of(scene->materials, [&](const Material& material) {
               return material.thin_walled && display_name(material) == name;
           });
}

} // namespace

double Lobe::angle_at(int index) {
    return (2.0 * index / angles - 1) * std::numbers::pi;
}

std::optional<Lobe> lobe_at(const RayTree& tree, int ray, const Scene* scene) {
    HitReader hit(tree.rays[ray]);
    const WatchedValue* material = hit.find("material");
    Lobe lobe{material != nullptr ? to_text(*material) : ""};
    Surface surface{};
    surface.geometric_normal = hit.vector("geometric_normal");
    surface.normal = hit.vector("normal");
    surface.wo = -unit_direction(tree.rays[ray]);
    surface.front = hit.number("front") != 0;
    surface.material = {hit.vector("base_color"),
                        hit.number("metallic"),
                        hit.number("roughness"),
                        hit.number("specular"),
                        hit.number("ior"),
                        hit.number("transmission"),
                        0,
                        is_thin_wall(scene, lobe.material)};
    if (!hit.complete()) return {};
    surface.material.mean_fresnel = mean_fresnel(surface.material.ior);

    const Vec3 up = surface.normal;
    const Vec3 onward = normalize_or(up * dot(up, surface.wo) - surface.wo, Basis::around(up).x);
    const auto angle_of = [&](Vec3 direction) {
        return std::copysign(std::acos(std::clamp<double>(dot(direction, up), -1, 1)),
                             dot(direction, onward));
    };
    lobe.arrival = -std::abs(angle_of(surface.wo));
    const Bsdf bsdf(surface);
    for (int index = 0; index < Lobe::angles; ++index) {
        const auto angle = static_cast<float>(Lobe::angle_at(index));
        const BsdfValue scattered = bsdf.evaluate(onward * std::sin(angle) + up * std::cos(angle));
        lobe.value.push_back(luminance(scattered.value));
        lobe.pdf.push_back(scattered.pdf);
    }
    for (const float u_lobe : {0.8F, 0.9999F}) {
        if (!bsdf.sample(u_lobe, {0.5F, 0.5F}).is_mirror || !lobe.mirrors.empty()) continue;
        const BsdfSplit split = bsdf.split({0.5F, 0.5F});
        for (const BsdfSplit::Branch& branch : {split.reflection, split.refraction})
            if (!is_zero(branch.weight))
                lobe.mirrors.emplace_back(angle_of(branch.direction), luminance(branch.weight));
    }
    for (const TracedRay& child : tree.rays) {
        if (child.parent != ray) continue;
        const Vec3 direction = unit_direction(child);
        const double sideways = std::abs(dot(direction, cross(up, onward)));
        const double off_plane = sideways < 1e-4 ? 0 : std::atan2(sideways, std::abs(dot(direction, onward)));
        lobe.spokes.push_back({angle_of(direction), child.kind, child.id, off_plane});
    }
    return lobe;
}

} // namespace raystack::gui
