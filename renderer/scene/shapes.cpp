#include "scene/shapes.h"

#include "scene/parameters.h"

#include <raystack/math/trigonometry.h>

#include <algorithm>

namespace raystack {
namespace {

constexpr Vec3 x_axis{1, 0, 0};
constexpr Vec3 y_axis{0, 1, 0};
constexpr Vec3 z_axis{0, 0, 1};

struct SurfacePoint {
    Vec3 position;
    Vec3 normal;
};

float fraction(int step, int steps) {
    return static_cast<float>(step) / static_cast<float>(steps);
}

/// The last step gives the bits of the first, which is what closes every seam.
SineCosine around(int step, int steps) {
    return sine_cosine(fraction(step % steps, steps));
}

/// A direction round the Y axis, anticlockwise from above. It starts at -Z, to keep seams at the back.
Vec3 radial(int step, int steps) {
    const SineCosine angle = around(step, steps);
    return {-angle.sine, 0, -angle.cosine};
}

std::uint32_t add_vertex(MeshData& mesh, SurfacePoint point, Vec2 uv) {
    mesh.positions.push_back(point.position);
    mesh.normals.push_back(point.normal);
    mesh.uvs[0].push_back(uv);
    return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

/// Adds `surface(column, row)`, with one whole image on it. From the front, columns run right and rows down.
template <class Surface>
void add_grid(MeshData& mesh, int columns, int rows, Surface surface) {
    for (int row = 0; row <= rows; ++row)
        for (int column = 0; column <= columns; ++column) {
            const std::uint32_t here =
                add_vertex(mesh, surface(column, row), {fraction(column, columns), fraction(row, rows)});
            if (row == 0 || column == 0) continue;
            const std::uint32_t above = here - columns - 1;
            mesh.triangles.push_back({above - 1, here - 1, here});
            mesh.triangles.push_back({above - 1, here, above});
        }
}

void add_square(MeshData& mesh, Vec3 centre, Vec3 normal, Vec3 right) {
    const Vec3 down = cross(right, normal);
    add_grid(mesh, 1, 1, [&](int column, int row) {
        return SurfacePoint{centre + (column == 0 ? -right : right) + (row == 0 ? -down : down), normal};
    });
}

MeshData plane() {
    MeshData mesh;
    add_square(mesh, {}, y_axis, x_axis);
    return mesh;
}

MeshData box() {
    MeshData mesh;
    for (const Vec3 side : {x_axis, -x_axis, z_axis, -z_axis})
        add_square(mesh, side, side, cross(y_axis, side));
    for (const Vec3 end : {y_axis, -y_axis}) add_square(mesh, end, end, x_axis);
    return mesh;
}

MeshData cylinder(int segments) {
    const auto rim = [&](int step, float y) {
        const Vec3 outward = radial(step, segments);
        return Vec3{outward.x, y, outward.z};
    };
    MeshData mesh;
    add_grid(mesh, segments, 1, [&](int column, int row) {
        return SurfacePoint{rim(column, row == 0 ? 1.0F : -1.0F), radial(column, segments)};
    });
    for (const float y : {1.0F, -1.0F}) {
        const Vec3 normal{0, y, 0};
        const std::uint32_t centre = add_vertex(mesh, {normal, normal}, {0.5F, 0.5F});
        for (int step = 0; step < segments; ++step) {
            const Vec3 point = rim(y > 0 ? step : segments - step, y);
            const std::uint32_t here =
                add_vertex(mesh, {point, normal}, Vec2{1 + point.x, 1 + y * point.z} * 0.5F);
            mesh.triangles.push_back({centre, here, centre + 1 + (step + 1) % segments});
        }
    }
    return mesh;
}

MeshData torus(int segments) {
    constexpr float tube_radius = 0.25F;
    const int sides = std::max(3, segments / 2);
    MeshData mesh;
    add_grid(mesh, segments, sides, [&](int column, int row) {
        const Vec3 outward = radial(column, segments);
        const SineCosine angle = around(row, sides);
        const Vec3 normal = y_axis * angle.sine - outward * angle.cosine;
        return SurfacePoint{outward * (1 - tube_radius) + normal * tube_radius, normal};
    });
    return mesh;
}

/// A tube round the trefoil (sin t + 2 sin 2t, 2 cos 2t - cos t, depth sin 3t), which faces +Z.
MeshData knot(int segments) {
    constexpr float depth = 1.25F;
    constexpr float tube_radius = 0.55F;
    constexpr float reach = 3 + tube_radius;
    const int rings = 3 * segments;
    const int sides = std::max(3, 3 * segments / 8);
    MeshData mesh;
    add_grid(mesh, rings, sides, [&](int ring, int side) {
        const SineCosine t1 = around(ring, rings);
        const SineCosine t2 = around(2 * ring, rings);
        const SineCosine t3 = around(3 * ring, rings);
        const Vec3 centre{t1.sine + 2 * t2.sine, 2 * t2.cosine - t1.cosine, depth * t3.sine};
        const Vec3 tangent =
            normalize({t1.cosine + 4 * t2.cosine, t1.sine - 4 * t2.sine, 3 * depth * t3.cosine});
        // The curve never runs along Z, so this frame is smooth and meets itself without a twist.
        const Vec3 across = normalize(cross(tangent, z_axis));
        const SineCosine angle = around(side, sides);
        const Vec3 normal = across * angle.cosine + cross(tangent, across) * angle.sine;
        return SurfacePoint{(centre + normal * tube_radius) / reach, normal};
    });
    return mesh;
}

} // namespace

MeshAsset tessellate(Shape shape, int segments) {
    parameter<Mesh>("segments").check(segments);
    switch (shape) {
    case Shape::Box: return share(box());
    case Shape::Plane: return share(plane());
    case Shape::Cylinder: return share(cylinder(segments));
    case Shape::Torus: return share(torus(segments));
    case Shape::Knot: return share(knot(segments));
    case Shape::File:
    case Shape::Sphere: break;
    }
    return nullptr;
}

} // namespace raystack
