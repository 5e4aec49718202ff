// New things for a scene. Each function returns the id of the node that it adds.
#pragma once

#include "scene/scene.h"

namespace raystack {

/// With a mesh and a material of its own. `shape` is a built-in one.
Id add_shape(Scene& scene, Shape shape, Vec3 position);

/// Shining down, and bright enough to light what is `distance` metres away.
Id add_light(Scene& scene, LightType type, Vec3 position, float distance);

Id add_camera(Scene& scene, const Camera& camera, const Transform& transform);

/// A node that only holds others.
Id add_group(Scene& scene, Vec3 position);

/// What a new file starts from: a box on a floor, a lamp and a camera.
Scene starter_scene();

} // namespace raystack
