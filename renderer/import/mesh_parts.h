// Joining a file's pieces, one a material, into one mesh.
#pragma once

#include "scene/assets.h"

#include <span>

namespace raystack {

using Triangle = std::array<std::uint32_t, 3>;

/// Where a part's vertices lie in the whole.
struct VertexRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// Moves the vertices of `part` to the end of `whole`. An attribute that only one of them has gets neutral
/// values in the other.
VertexRange append_vertices(MeshData& whole, MeshData part);

/// Adds triangles whose indices count from the start of `vertices`. Throws InputError for one beyond them.
void append_triangles(MeshData& whole, std::span<const Triangle> triangles, VertexRange vertices,
                      std::uint32_t slot);

/// Returns whether any had to be replaced. Positions are left alone.
bool replace_non_finite_attributes(MeshData& mesh);

} // namespace raystack
