#include "import/assimp/meshes.h"

#include "import/polygon.h"

#include <algorithm>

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
    part.colors = converted(mesh, mesh.mColors[0],
                            [](const aiColor4D& color) { return Vec4{color.r, color.g, color.b, color.a}; });
    decode_srgb(part.colors);
    return part;
}

} // namespace

void report_unused(const aiScene& scene, ModelBuilder& builder) {
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        const auto has_faces_of = [&](unsigned corners) {
            return std::ranges::count(faces_of(*mesh), corners, &aiFace::mNumIndices) > 0;
        };
        if (has_faces_of(1) || (mesh->HasPositions() && !mesh->HasFaces())) builder.leave_out("points");
        if (has_faces_of(2)) builder.leave_out("lines");
        if (mesh->HasBones()) builder.leave_out("skins (meshes keep their bind pose)");
        if (mesh->mNumAnimMeshes > 0) builder.leave_out("morph targets");
    }
}

bool has_triangles(const aiMesh& mesh) {
    return std::ranges::any_of(faces_of(mesh), [](const aiFace& face) { return face.mNumIndices >= 3; });
}

MeshData join(const std::vector<const aiMesh*>& parts, AssimpFormat format, ModelBuilder& builder) {
    MeshData whole;
    std::uint32_t slot = 0;
    for (const aiMesh* part : parts) {
        MeshData vertices = vertices_of(*part, format);
        std::vector<Triangle> triangles;
        triangles.reserve(part->mNumFaces);
        for (const aiFace& face : faces_of(*part))
            triangulate({face.mIndices, face.mNumIndices}, vertices.positions, triangles, builder);
        append_triangles(whole, triangles, append_vertices(whole, std::move(vertices)), slot++);
    }
    return whole;
}

} // namespace raystack::assimp
