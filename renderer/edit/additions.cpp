#include "edit/additions.h"

#include "edit/items.h"
#include "scene/parameters.h"
#include "scene/shapes.h"
#include "scene/transform.h"

#include <cmath>

namespace raystack {
namespace {

/// An enum's value as a scene file spells it.
template <class Owner>
Id word_for(const Owner& owner, std::string_view key) {
    return std::get<std::string>(parameter<Owner>(key).get(owner));
}

Id add_shape_named(Scene& scene, const Id& name, Shape shape, const Transform& transform) {
    Mesh mesh{.id = name, .shape = shape};
    mesh.asset = tessellate(shape, mesh.segments);
    return add_item(scene.nodes, {.id = name,
                                  .transform = transform,
                                  .mesh = add_item(scene.meshes, mesh),
                                  .materials = {add_item(scene.materials, {.id = name})}});
}

/// To two digits, so that it reads as a choice and not as a measurement.
float rounded(float value) {
    const double unit = std::pow(10.0, std::floor(std::log10(value)) - 1);
    return static_cast<float>(std::round(value / unit) * unit);
}

} // namespace

Id add_shape(Scene& scene, Shape shape, Vec3 position) {
    return add_shape_named(scene, word_for(Mesh{.shape = shape}, "shape"), shape, {.translation = position});
}

Id add_light(Scene& scene, LightType type, Vec3 position, float distance) {
    constexpr float lux = 3; // makes white about 1
    const bool sun = type == LightType::Directional;
    Light light{.type = type, .intensity = sun ? lux : rounded(lux * distance * distance)};
    if (type == LightType::Spot) light.inner_angle = 30;
    const Vec3 rotation = sun ? Vec3{-50, 30, 0} : Vec3{type == LightType::Point ? 0.0F : -90.0F, 0, 0};
    return add_item(scene.nodes, {.id = sun ? "sun" : word_for(light, "type") + "-light",
                                  .transform = {.translation = position, .rotation = rotation},
                                  .light = light});
}

Id add_camera(Scene& scene, const Camera& camera, const Transform& transform) {
    return add_item(scene.nodes, {.id = "camera", .transform = transform, .camera = camera});
}

Id add_group(Scene& scene, Vec3 position) {
    return add_item(scene.nodes, {.id = "group", .transform = {.translation = position}});
}

Scene starter_scene() {
    Scene scene{.settings = {.width = 960, .height = 540},
                .environment = {.color = {0.8F, 0.88F, 1}, .strength = 0.12F}};
    add_shape_named(scene, "floor", Shape::Plane, {.scale = {5, 1, 5}});
    scene.materials.back().base_color = {0.5F, 0.5F, 0.5F};
    add_shape(scene, Shape::Box, {0, 1, 0});
    scene.materials.back().base_color = {0.8F, 0.3F, 0.08F};
    for (Material& material : scene.materials) material.roughness = 0.8F;
    add_light(scene, LightType::Point, {3, 4, 2}, 4.5);
    scene.nodes.back().light->radius = 0.25F;
    add_camera(scene, {.fov = 36, .focus_distance = 8},
               {.translation = {-3.5, 4, 7}, .rotation = {-22, -26.5, 0}});
    return scene;
}

} // namespace raystack
