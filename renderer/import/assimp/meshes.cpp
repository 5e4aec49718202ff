#include "import/assimp/meshes.h"

#include "import/mesh_parts.h"
#include "import/model_builder.h"
#include "support/error.h"
#include "support/srgb.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace raystack::assimp {
namespace {

std::span<const aiFace> faces_of(const aiMesh& mesh) {
    return {mesh.mFaces, mesh.HasFaces() ? mesh.mNumFaces : 0};
}

template <class Stored, class Convert>
auto converted(const aiMesh& mesh, const Stored* values, Convert convert) {
    std::vector<decltype(convert(*values))> result(values != nullptr ? mesh.mNumVertices : 0);
    std::transform(values, values + result.size(), result.begin(), convert);
    return result;
}

MeshData vertices_of(const aiMesh& mesh, AssimpFormat format) {
    const auto vector = [](const aiVector3D& v) { return Vec3{v.x, v.y, v.z}; };
    MeshData part;
    part.positions = converted(mesh, mesh.mVertices, vector);
    // An STL normal is the face's own at best, and often wrong.
    if (format != AssimpFormat::Stl) part.normals = converted(mesh, mesh.mNormals, vector);
    for (std::size_t set = 0; set < part.uvs.size(); ++set)
        part.uvs[set] = converted(mesh, mesh.mTextureCoords[set],
                                  [](const aiVector3D& uv) { return Vec2{uv.x, 1 - uv.y}; });
    part.colors = converted(mesh, mesh.mColors[0], [](const aiColor4D& color) {
        return Vec4{srgb_to_linear(color.r), srgb_to_linear(color.g), srgb_to_linear(color.b), color.a};
    });
    return part;
}

} // namespace

bool check_faces(const aiScene& scene, ModelBuilder& builder) {
    bool has_polygons = false;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        bool has_points = mesh->HasPositions() && !mesh->HasFaces();
        bool has_lines = false;
        for (const aiFace& face : faces_of(*mesh)) {
            for (const unsigned vertex : std::span(face.mIndices, face.mNumIndices))
                if (vertex >= mesh->mNumVertices)
                    throw InputError(
                        fmt::format("a face uses vertex {} of a mesh with {}", vertex, mesh->mNumVertices));
            has_points |= face.mNumIndices == 1;
            has_lines |= face.mNumIndices == 2;
            has_polygons |= face.mNumIndices > 3;
        }
        if (has_points) builder.leave_out("points");
        if (has_lines) builder.leave_out("lines");
        if (mesh->HasBones()) builder.leave_out("skins (meshes keep their bind pose)");
        if (mesh->mNumAnimMeshes > 0) builder.leave_out("morph targets");
    }
    return has_polygons;
}

bool has_triangles(const aiMesh& mesh) {
    return std::ranges::any_of(faces_of(mesh), [](const aiFace& face) { return face.mNumIndices == 3; });
}

MeshData join(const std::vector<const aiMesh*>& parts, AssimpFormat format) {
    MeshData whole;
    std::uint32_t slot = 0;
    for (const aiMesh* part : parts) {
        std::vector<Triangle> triangles;
        triangles.reserve(part->mNumFaces);
        for (const aiFace& face : faces_of(*part))
            if (face.mNumIndices == 3)
                triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
        append_triangles(whole, triangles, append_vertices(whole, vertices_of(*part, format)), slot++);
    }
    return whole;
}

} // namespace raystack::assimp
