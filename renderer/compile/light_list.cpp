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

} // namespace

LightList::LightList(const Box& bounds)
    : cross_section_(bounds.empty() ? 1 : pi / 4 * glm::dot(widen(bounds.size()), widen(bounds.size()))) {}

int LightList::add(const kernel::LightView& light, double power, const std::string& name) {
    if (!(power > 0)) return -1;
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
    return add(light, spread * luminance(light.intensity), display_name(node));
}

int LightList::add_emitter(const Object& object, std::size_t instance, std::span<const double> luminances) {
    if (std::ranges::max(luminances) == 0) return -1;
    const glm::dmat3 linear(object.to_world);
    kernel::LightView light{.position = narrow(object.to_world[3]), .instance = static_cast<U32>(instance)};
    double area_times_luminance = 0;
    if (object.mesh->shape == Shape::Sphere) {
        light.kind = kernel::LightKind::Sphere;
        light.radius = static_cast<float>(round_radius(linear));
        light.volume_scale = static_cast<float>(std::abs(glm::determinant(linear)));
        const glm::dmat3 products = glm::transpose(linear) * linear;
        area_times_luminance =
            4 * pi / 3 * (products[0][0] + products[1][1] + products[2][2]) * luminances[0];
    } else {
        const std::vector<double> weights = triangle_weights(object.mesh->asset->data, linear, luminances);
        if (std::ranges::max(weights) == 0) return -1;
        area_times_luminance = append_cdf(triangle_cdfs_, weights);
        light.kind = kernel::LightKind::Triangles;
        light.triangle_count = static_cast<int>(weights.size());
        light.inverse_total = static_cast<float>(1 / area_times_luminance);
    }
    return add(light, pi * area_times_luminance, display_name(*object.node));
}

int LightList::add_environment(double mean_luminance) {
    return add({.kind = kernel::LightKind::Environment}, pi * cross_section_ * mean_luminance, "environment");
}

std::vector<std::string> LightList::place(Arena& arena, kernel::SceneView& scene) && {
    // Half by power and half evenly: power alone starves a dim lamp that is all that lights its corner.
    const double mean =
        std::accumulate(powers_.begin(), powers_.end(), 0.0) / static_cast<double>(powers_.size());
    for (double& power : powers_) power += mean;
    std::vector<float> cdf;
    append_cdf(cdf, powers_);

    const float* triangle_cdf = arena.add(std::move(triangle_cdfs_));
    std::vector<int> soft_lamps;
    for (std::size_t i = 0; i < lights_.size(); ++i) {
        lights_[i].chance = cdf[i + 1] - cdf[i];
        if (lights_[i].area > 0) soft_lamps.push_back(static_cast<int>(i));
        if (lights_[i].kind != kernel::LightKind::Triangles) continue;
        lights_[i].triangle_cdf = triangle_cdf;
        triangle_cdf += lights_[i].triangle_count + 1;
    }
    scene.soft_lamp_count = static_cast<int>(soft_lamps.size());
    scene.soft_lamps = arena.add(std::move(soft_lamps));
    scene.light_count = static_cast<int>(lights_.size());
    scene.lights = arena.add(std::move(lights_));
    scene.light_cdf = arena.add(std::move(cdf));
    return std::move(names_);
}

} // namespace raystack
