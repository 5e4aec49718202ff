#pragma once

#include "scene/transform.h"

#include <raystack/kernel/scene_view.h>

namespace raystack {

/// The index of the node that the scene is seen through, if it has a camera.
std::optional<std::size_t> active_camera(const Scene& scene);

/// Where a camera must stand to see the whole scene, from the front and a little above and to the right.
Transform framing(const Scene& scene, const Camera& camera);

/// For an image of that shape.
kernel::CameraView compile_camera(const Camera& camera, const glm::dmat4& to_world, int width, int height);

/// The active camera, or a default one that frames the scene. `placements` is `place_nodes(scene)`.
kernel::CameraView compile_camera(const Scene& scene, const std::vector<Placement>& placements);

/// The directions of a node's axes, with scale and shear taken out. A mirrored node's X is turned round.
Basis axes_of(const glm::dmat4& to_world);

} // namespace raystack
