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

/// Throws InputError unless a mesh of `count` vertices has that one.
void require_vertex(std::uint32_t vertex, std::size_t count);

/// Adds triangles whose indices count from the start of `vertices`. Throws InputError for one beyond them.
void append_triangles(MeshData& whole, std::span<const Triangle> triangles, VertexRange vertices,
                      std::uint32_t slot);

/// Returns whether any had to be replaced. Positions are left alone.
bool replace_non_finite_attributes(MeshData& mesh);

/// Brings colours into the range 0 to 1, beyond which a surface would make light. Returns whether any was
/// outside.
bool clamp_colors(MeshData& mesh);

/// Whether a colour is plainly on a scale to 255, not to 1.
inline bool is_byte_code(Color code) {
    return is_finite(code) && max_component(code) >= 2;
}

/// From sRGB codes to linear colours. If one is a byte code, all are.
void decode_srgb(std::vector<Vec4>& colors);

} // namespace raystack
