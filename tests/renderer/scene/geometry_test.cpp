#include "scene/assets.h"
#include "scene/shapes.h"
#include "support/error.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

namespace raystack {
namespace {

MeshData triangle() {
    return {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .triangles = {{0, 1, 2}}};
}

TEST(Assets, HashFollowsContentAlone) {
    EXPECT_EQ(share(triangle())->hash, share(triangle())->hash);
    EXPECT_EQ(share(triangle())->hash.size(), 32U);

    std::vector<MeshData> meshes(9, triangle());
    meshes[1].positions[2].z = 1;
    meshes[2].normals.resize(3);
    meshes[3].tangents.resize(3);
    meshes[4].colors.resize(3);
    meshes[5].uvs[0].resize(3);
    meshes[6].uvs[1].resize(3);
    meshes[7].triangles = {{0, 2, 1}};
    meshes[8].slots = {1};
    std::set<std::string> hashes;
    for (const MeshData& mesh : meshes) hashes.insert(share(mesh)->hash);
    EXPECT_EQ(hashes.size(), meshes.size());
}

TEST(Assets, TheSameTexelsInAnotherLayoutHashDifferently) {
    const std::vector<std::uint8_t> texels(8);
    const std::set<std::string> hashes{share(TextureData{2, 1, TexelFormat::Byte, false, texels})->hash,
                                       share(TextureData{1, 2, TexelFormat::Byte, false, texels})->hash,
                                       share(TextureData{2, 1, TexelFormat::Byte, true, texels})->hash,
                                       share(TextureData{1, 1, TexelFormat::Short, false, texels})->hash};
    EXPECT_EQ(hashes.size(), 4U);
}

TEST(Assets, InconsistentDataIsRefused) {
    std::vector<MeshData> meshes(4, triangle());
    meshes[0].triangles = {{0, 1, 3}};
    meshes[1].normals.resize(2);
    meshes[2].uvs[1].resize(4);
    meshes[3].slots = {0, 0};
    for (const MeshData& mesh : meshes) EXPECT_THROW(share(mesh), InputError);
    EXPECT_THROW(share(TextureData{}), InputError);
    EXPECT_THROW(share(TextureData{1, 1, TexelFormat::Float, false, {0, 0, 0, 0}}), InputError);
}

/// By the divergence theorem, so it is negative if the triangles face inwards.
double volume_of(Shape shape, int segments) {
    const MeshAsset mesh = tessellate(shape, segments);
    const std::vector<Vec3>& p = mesh->data.positions;
    double volume = 0;
    for (const auto& [a, b, c] : mesh->data.triangles) volume += dot(p[a], cross(p[b], p[c])) / 6;
    return volume;
}

TEST(Shapes, VolumesMatchTheirFormulas) {
    EXPECT_NEAR(volume_of(Shape::Box, 64), 8, 1e-5);
    EXPECT_NEAR(volume_of(Shape::Cylinder, 6), 2 * 1.5 * std::sqrt(3), 1e-5); // a hexagonal prism
    EXPECT_NEAR(volume_of(Shape::Cylinder, 512), 2 * pi, 1e-3);
    EXPECT_NEAR(volume_of(Shape::Torus, 512), 2 * pi * 0.75 * pi * 0.25 * 0.25, 1e-3);
    EXPECT_GT(volume_of(Shape::Knot, 64), 0);
}

TEST(Shapes, SolidsAreWatertightAtAnySegmentCount) {
    using Point = std::array<float, 3>;
    for (const Shape shape : {Shape::Box, Shape::Cylinder, Shape::Torus, Shape::Knot})
        for (const int segments : {3, 7, 64}) {
            const MeshAsset mesh = tessellate(shape, segments);
            std::map<std::pair<Point, Point>, int> edges;
            for (const auto& corners : mesh->data.triangles)
                for (int i = 0; i < 3; ++i) {
                    const Vec3 from = mesh->data.positions[corners[i]];
                    const Vec3 to = mesh->data.positions[corners[(i + 1) % 3]];
                    ++edges[{{from.x, from.y, from.z}, {to.x, to.y, to.z}}];
                }
            for (const auto& [edge, uses] : edges)
                ASSERT_TRUE(uses == 1 && edges.contains({edge.second, edge.first}))
                    << "shape " << static_cast<int>(shape) << ", " << segments << " segments";
        }
}

TEST(Shapes, FitTheCubeWithNormalsAndImagesFacingTheFront) {
    for (const Shape shape : {Shape::Box, Shape::Plane, Shape::Cylinder, Shape::Torus, Shape::Knot}) {
        SCOPED_TRACE(static_cast<int>(shape));
        const MeshAsset asset = tessellate(shape, 64);
        const MeshData& mesh = asset->data;
        for (const auto& [a, b, c] : mesh.triangles) {
            const Vec3 face =
                cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
            for (const std::uint32_t vertex : {a, b, c}) {
                ASSERT_LE(max_component(absolute(mesh.positions[vertex])), 1);
                ASSERT_NEAR(length(mesh.normals[vertex]), 1, 1e-5);
                ASSERT_GT(dot(normalize(face), mesh.normals[vertex]), 0.95);
            }
            // V runs down the image, so one that is not mirrored turns the other way.
            const Vec2 ab = mesh.uvs[0][b] - mesh.uvs[0][a];
            const Vec2 ac = mesh.uvs[0][c] - mesh.uvs[0][a];
            ASSERT_LT(ab.x * ac.y, ab.y * ac.x);
        }
    }
    EXPECT_EQ(tessellate(Shape::Plane, 64)->data.normals[0], (Vec3{0, 1, 0}));
}

TEST(Shapes, OnlyShapesWithTrianglesAreTessellated) {
    EXPECT_EQ(tessellate(Shape::Sphere, 64), nullptr);
    EXPECT_EQ(tessellate(Shape::File, 64), nullptr);
    EXPECT_EQ(tessellate(Shape::Knot, 64)->data.triangles.size(), 2U * 192 * 24);
    EXPECT_THROW(tessellate(Shape::Torus, 0), InputError);
}

} // namespace
} // namespace raystack
