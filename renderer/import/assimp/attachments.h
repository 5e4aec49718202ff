#pragma once

#include "import/assimp/source.h"

#include <assimp/scene.h>
#include <glm/mat4x4.hpp>

#include <map>

namespace raystack::assimp {

/// A camera or a light on a node.
struct Attachment {
    std::optional<Camera> camera;
    std::optional<Light> light;
    glm::dmat4 to_node; ///< from a frame in which it faces -Z
};

using Attachments = std::map<const aiNode*, std::vector<Attachment>>;

/// `nodes` are all those of the scene, depth first.
Attachments read_attachments(const aiScene& scene, const std::vector<const aiNode*>& nodes,
                             const Source& source, ModelBuilder& builder);

/// In degrees, from the whole horizontal angle in radians.
float vertical_fov(double horizontal, double aspect);

} // namespace raystack::assimp
