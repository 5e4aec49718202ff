#include "compile/light_list.h"

#include "compile/camera.h"
#include "compile/distribution.h"

#include <raystack/math/trigonometry.h>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace raystack {
namespace {

/// The radius, if the transform keeps a sphere round; otherwise 0.
double round_radius(const glm::dmat3& linear) {
    const glm::dmat3 products = glm::transpose(linear) * linear;
    const double squared = products[0][0];
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j)
            if (std::abs(products[i][j] - (i == j ? squared : 0)) > 1e-5 * squared) return 0;
    }
    return std::sqrt(squared);
}

/// Metres. A lamp that is smaller is a point.
constexpr float smallest_radius = 1e-6F;

/// The node's transform applies in full, so a shear makes a parallelogram. False if nothing is left of it.
bool shape_rectangle(kernel::LightView& light, Vec2 size, const glm::dmat4& to_world) {
    const glm::dvec3 width = glm::dvec3(to_world[0]) * double{size.x};
    const glm::dvec3 height = glm::dvec3(to_world[1]) * double{size.y};
    const glm::dvec3 normal = glm::cross(width, height);
    const double area = glm::length(normal);
    light.kind = kernel::LightKind::Rectangle;
    light.half_width = narrow(width / 2.0);
    light.half_height = narrow(height / 2.0);
    light.area = static_cast<float>(area);
    light.axis = narrow(normal / (glm::dot(normal, widen(light.axis)) < 0 ? -area : area));
    return area > 1e-20 && is_within_reach(absolute(light.position) + absolute(light.half_width) +
                                           absolute(light.half_height));
}

std::vector<double> triangle_weights(const MeshData& mesh, const glm::dmat3& linear,
                                     std::span<const double> luminances) {
    std::vector<double> weights(mesh.triangles.size());
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const double luminance = luminances[mesh.slots.empty() ? 0 : mesh.slots[i]];
        const TrianglePoints triangle = triangle_of(mesh, i);
        if (luminance == 0 || !can_be_hit(triangle)) continue;
        const glm::dvec3 edge_b = linear * widen(triangle[1] - triangle[0]);
        const glm::dvec3 edge_c = linear * widen(triangle[2] - triangle[0]);
        weights[i] = luminance * glm::length(glm::cross(edge_b, edge_c)) / 2;
    }
    return weights;
}

Glow glow_of_lamp(const kernel::LightView& light, const Light& lamp) {
    if (lamp.type == LightType::Directional) return {};
    const Vec3 reach = absolute(light.half_width) + absolute(light.half_height) + splat(light.radius);
    const Glow glow{{light.position - reach, light.position + reach}, luminance(light.intensity)};
    if (lamp.type == LightType::Point) return glow;
    return {glow.box, glow.intensity, light.axis, lamp.type == LightType::Spot ? 0.25F : 0};
}

/// `weights` has each triangle's area times its luminance.
Glow glow_of_mesh(const Object& object, std::span<const double> weights, bool double_sided) {
    const MeshData& mesh = object.mesh->asset->data;
    const glm::dmat3 to_normal = glm::transpose(glm::inverse(glm::dmat3(object.to_world)));
    const auto normal_of = [&](std::size_t triangle) {
        const auto [a, b, c] = triangle_of(mesh, triangle);
        return glm::normalize(to_normal * glm::cross(widen(b - a), widen(c - a)));
    };
    Glow glow;
    glm::dvec3 sum{0};
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (weights[i] == 0) continue;
        for (const Vec3 corner : triangle_of(mesh, i)) glow.box.add(transform_point(object.to_world, corner));
        glow.intensity += weights[i];
        sum += weights[i] * normal_of(i);
    }
    // A closed surface shows a quarter of its area on average, and a flat one all of it head on.
    const double flatness = glm::length(sum) / glow.intensity;
    if (double_sided || !(flatness > 0.25)) return {glow.box, glow.intensity / (double_sided ? 2 : 4)};

    glow = {glow.box, glow.intensity * flatness, narrow(glm::normalize(sum)), 0};
    for (std::size_t i = 0; i < weights.size(); ++i)
        if (weights[i] > 0) glow.spread = maximum(glow.spread, length(narrow(normal_of(i)) - glow.axis));
    return glow;
}

} // namespace

LightList::LightList(const Box& bounds)
    : cross_section_(bounds.empty() ? 1 : pi / 4 * glm::dot(widen(bounds.size()), widen(bounds.size()))) {}

int LightList::add(const kernel::LightView& light, double power, const std::string& name, const Glow& glow) {
    if (!(power > 0)) return -1;
    if (!glow.box.empty() && is_within_reach(glow.box.centre()) && is_finite(glow.box.size()))
        near_.push_back({static_cast<int>(lights_.size()),
                         {glow.box, std::min(glow.intensity, 1e100), glow.axis, glow.spread}});
    lights_.push_back(light);
    powers_.push_back(std::min(power, 1e100));
    names_.push_back(name);
    return static_cast<int>(lights_.size()) - 1;
}

std::optional<int> LightList::add_lamp(const Node& node, const glm::dmat4& to_world) {
    const Light& lamp = *node.light;
    kernel::LightView light{.kind = kernel::LightKind::Point,
                            .intensity = lamp.color * lamp.intensity,
                            .position = narrow(to_world[3]),
                            .axis = -axes_of(to_world).z,
                            .cone_offset = 1};
    double spread = 4 * pi;
    if (lamp.type == LightType::Directional) {
        light.kind = kernel::LightKind::Directional;
        spread = cross_section_;
    } else if (lamp.type == LightType::Spot) {
        const float inner = sine_cosine(lamp.inner_angle / 360).cosine;
        const float outer = sine_cosine(lamp.outer_angle / 360).cosine;
        light.kind = kernel::LightKind::Spot;
        light.cone_scale = 1 / maximum(inner - outer, 1e-6F);
        light.cone_offset = -outer * light.cone_scale;
        spread = 2 * pi * (1 - outer);
    } else if (lamp.type == LightType::Area) {
        if (!shape_rectangle(light, lamp.size, to_world)) return {};
        spread = pi;
    }
    if ((lamp.type == LightType::Point || lamp.type == LightType::Spot) && lamp.radius >= smallest_radius) {
        light.kind = kernel::LightKind::Bulb;
        light.radius = minimum(lamp.radius, farthest_coordinate);
        light.area = pi * square(light.radius);
    }
    return add(light, spread * luminance(light.intensity), display_name(node), glow_of_lamp(light, lamp));
}

int LightList::add_emitter(const Object& object, std::size_t instance, std::span<const double> luminances,
                           bool double_sided) {
    if (std::ranges::max(luminances) == 0) return -1;
    const glm::dmat3 linear(object.to_world);
    kernel::LightView light{.position = narrow(object.to_world[3]), .instance = static_cast<U32>(instance)};
    double area_times_luminance = 0;
    Glow glow;
    if (object.mesh->shape == Shape::Sphere) {
        light.kind = kernel::LightKind::Sphere;
        light.radius = static_cast<float>(round_radius(linear));
        light.volume_scale = static_cast<float>(std::abs(glm::determinant(linear)));
        const glm::dmat3 products = glm::transpose(linear) * linear;
        area_times_luminance =
            4 * pi / 3 * (products[0][0] + products[1][1] + products[2][2]) * luminances[0];
        glow = {sphere_bounds(object.to_world), area_times_luminance / 4};
    } else {
        const std::vector<double> weights = triangle_weights(object.mesh->asset->data, linear, luminances);
        if (std::ranges::max(weights) == 0) return -1;
        area_times_luminance = append_cdf(triangle_cdfs_, weights);
        light.kind = kernel::LightKind::Triangles;
        light.triangle_count = static_cast<int>(weights.size());
        light.inverse_total = static_cast<float>(1 / area_times_luminance);
        glow = glow_of_mesh(object, weights, double_sided);
    }
    return add(light, pi * area_times_luminance, display_name(*object.node), glow);
}

int LightList::add_environment(double mean_luminance, bool is_even) {
    const int index =
        add({.kind = kernel::LightKind::Environment}, pi * cross_section_ * mean_luminance, "environment");
    if (is_even) even_sky_ = index;
    return index;
}

void LightList::place_choice(Arena& arena, kernel::SceneView& scene) {
    if (near_.size() > 1) scene.light_tree = arena.add(build_light_tree(near_, lights_));

    // Half by power and half evenly, as in the tree.
    const double mean =
        std::accumulate(powers_.begin(), powers_.end(), 0.0) / static_cast<double>(powers_.size());
    std::vector<int> entries;
    std::vector<double> weights;
    if (near_.size() > 1) {
        entries.push_back(kernel::LightEntries::tree);
        weights.push_back(0);
    }
    for (int index = 0; index < std::ssize(lights_); ++index) {
        const bool in_tree = lights_[index].trail != 0;
        if (!in_tree) entries.push_back(index);
        // A material's own samples find an even sky as well as light samples do.
        const double need = index == even_sky_ ? 0.125 : 1;
        (in_tree ? weights.front() : weights.emplace_back()) += (powers_[index] + mean) * need;
    }
    std::vector<float> cdf;
    append_cdf(cdf, weights);
    for (std::size_t entry = near_.size() > 1 ? 1 : 0; kernel::LightView& light : lights_) {
        const std::size_t at = light.trail != 0 ? 0 : entry++;
        light.chance = cdf[at + 1] - cdf[at];
    }
    scene.light_entries = {arena.add(std::move(entries)), arena.add(std::move(cdf)),
                           static_cast<int>(weights.size())};
}

std::vector<std::string> LightList::place(Arena& arena, kernel::SceneView& scene) && {
    place_choice(arena, scene);
    const float* triangle_cdf = arena.add(std::move(triangle_cdfs_));
    std::vector<int> soft_lamps;
    for (std::size_t i = 0; i < lights_.size(); ++i) {
        if (lights_[i].area > 0) soft_lamps.push_back(static_cast<int>(i));
        if (lights_[i].kind != kernel::LightKind::Triangles) continue;
        lights_[i].triangle_cdf = triangle_cdf;
        triangle_cdf += lights_[i].triangle_count + 1;
    }
    scene.soft_lamp_count = static_cast<int>(soft_lamps.size());
    scene.soft_lamps = arena.add(std::move(soft_lamps));
    scene.light_count = static_cast<int>(lights_.size());
    scene.lights = arena.add(std::move(lights_));
    return std::move(names_);
}

} // namespace raystack
