// The materials in a node's slots, and the textures in a material's.
#pragma once

#include "scene/scene.h"

#include <span>

namespace raystack {

/// How many materials its triangles choose between; at least 1. Reads every triangle.
std::size_t slots_of(const MeshData& mesh);

/// Empty for a slot that has the default material.
Id material_in(const Node& node, std::size_t slot);

/// How many nodes have it in a slot.
std::size_t users_of_material(const Scene& scene, const Id& material);

void assign_material(Node& node, std::size_t slot, const Id& material);

/// Puts it in every slot of those of the nodes that have a mesh.
void cover_with_material(Scene& scene, std::span<const Id> nodes, const Id& material);

/// Adds a copy of `material` under a free id and name, for that slot alone.
Material& add_material_to(Scene& scene, const Id& node, std::size_t slot, Material material);

/// A new texture of that image, or one that the scene has already with nothing else set.
Id texture_of_image(Scene& scene, const std::filesystem::path& file);

} // namespace raystack
