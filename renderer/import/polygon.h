#pragma once

#include "import/mesh_parts.h"

namespace raystack {

class ModelBuilder;

/// Adds the triangles of a polygon, convex or not, with its winding. One that crosses itself is finished as
/// a fan, and one with fewer than three corners gives nothing; the builder is warned of both. Throws
/// InputError for a corner that is not among the positions.
void triangulate(std::span<const std::uint32_t> corners, std::span<const Vec3> positions,
                 std::vector<Triangle>& triangles, ModelBuilder& builder);

} // namespace raystack
