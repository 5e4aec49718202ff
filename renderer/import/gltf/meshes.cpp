#include "import/gltf/meshes.h"

#include "import/gltf/accessor.h"
#include "import/mesh_parts.h"
#include "scene/limits.h"
#include "support/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace raystack::gltf {
namespace {

using Attributes = std::map<std::string, int>;

template <class Element>
std::vector<Element> attribute(const Document& document, const Attributes& attributes, const char* name) {
    const auto found = attributes.find(name);
    return found != attributes.end() ? read_accessor<Element>(document, found->second)
                                     : std::vector<Element>{};
}

void displace(std::vector<Vec3>& values, const std::vector<Vec3>& changes, float weight) {
    if (values.empty() || changes.empty()) return;
    if (changes.size() != values.size()) throw InputError("a morph target differs in length from its mesh");
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = fused(changes[i], weight, values[i]);
}

MeshData read_vertices(const Document& document, const tinygltf::Primitive& primitive,
                       const std::vector<double>& weights) {
    const Attributes& attributes = primitive.attributes;
    MeshData part;
    part.positions = attribute<Vec3>(document, attributes, "POSITION");
    part.normals = attribute<Vec3>(document, attributes, "NORMAL");
    if (!part.normals.empty()) part.tangents = attribute<Vec4>(document, attributes, "TANGENT");
    part.uvs[0] = attribute<Vec2>(document, attributes, "TEXCOORD_0");
    part.uvs[1] = attribute<Vec2>(document, attributes, "TEXCOORD_1");
    part.colors = attribute<Vec4>(document, attributes, "COLOR_0");

    for (std::size_t i = 0; i < std::min(weights.size(), primitive.targets.size()); ++i) {
        const auto weight = static_cast<float>(weights[i]);
        if (weight == 0) continue;
        displace(part.positions, attribute<Vec3>(document, primitive.targets[i], "POSITION"), weight);
        displace(part.normals, attribute<Vec3>(document, primitive.targets[i], "NORMAL"), weight);
    }
    return part;
}

std::vector<Triangle> assemble(const std::vector<std::uint32_t>& indices, int mode) {
    std::vector<Triangle> triangles;
    for (std::size_t i = 0; i + 2 < indices.size(); i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN)
            triangles.push_back({indices[i + 1], indices[i + 2], indices[0]});
        else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1)
            triangles.push_back({indices[i], indices[i + 2], indices[i + 1]});
        else
            triangles.push_back({indices[i], indices[i + 1], indices[i + 2]});
    }
    return triangles;
}

bool has_triangles(const tinygltf::Primitive& primitive, ModelBuilder& builder) {
    if (primitive.mode < TINYGLTF_MODE_POINTS || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
        throw InputError("a primitive has the unknown mode " + std::to_string(primitive.mode));
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES)
        builder.leave_out(primitive.mode == TINYGLTF_MODE_POINTS ? "points" : "lines");
    else if (!primitive.attributes.contains("POSITION"))
        builder.leave_out("primitives without positions");
    else
        return true;
    return false;
}

std::vector<int> read_mesh(const Document& document, const tinygltf::Mesh& mesh, ModelBuilder& builder) {
    MeshData whole;
    std::vector<int> materials;
    std::map<std::pair<Attributes, std::vector<Attributes>>, VertexRange> shared_vertices;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        if (!has_triangles(primitive, builder)) continue;
        if (!primitive.targets.empty()) builder.leave_out("morph targets, beyond a mesh's default weights");
        const auto [entry, is_new] = shared_vertices.try_emplace({primitive.attributes, primitive.targets});
        VertexRange& vertices = entry->second;
        if (is_new) vertices = append_vertices(whole, read_vertices(document, primitive, mesh.weights));

        std::vector<std::uint32_t> indices;
        if (primitive.indices >= 0) {
            indices = read_accessor<std::uint32_t>(document, primitive.indices);
        } else {
            indices.resize(vertices.count);
            std::iota(indices.begin(), indices.end(), 0);
        }
        if (primitive.mode == TINYGLTF_MODE_TRIANGLES && indices.size() % 3 != 0)
            builder.leave_out("vertices left over after the last whole triangle");
        append_triangles(whole, assemble(indices, primitive.mode), vertices,
                         static_cast<std::uint32_t>(materials.size()));
        materials.push_back(primitive.material);
    }
    builder.hold_mesh(std::move(whole));
    return materials;
}

/// From the counts alone, before anything is allocated: an accessor can be used any number of times, and
/// one without a buffer view can claim any count.
class ClaimChecker {
public:
    explicit ClaimChecker(const Document& document) : document_(document) {}

    void add(const tinygltf::Mesh& mesh) {
        std::set<std::pair<Attributes, std::vector<Attributes>>> vertex_sets;
        std::uint64_t triangles = 0;
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION"))
                continue;
            const std::uint64_t vertices = claim(primitive.attributes.at("POSITION"));
            if (vertex_sets.emplace(primitive.attributes, primitive.targets).second)
                limits::require(vertices_ += vertices, limits::model_vertices, "vertices");
            require_no_more(primitive.attributes, vertices);
            for (const Attributes& target : primitive.targets) require_no_more(target, vertices);
            const std::uint64_t corners = primitive.indices >= 0 ? claim(primitive.indices) : vertices;
            triangles += primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : corners;
            limits::require(triangles, limits::mesh_triangles, "triangles in one mesh");
        }
        limits::require(triangles_ += triangles, limits::model_triangles, "triangles");
    }

private:
    std::uint64_t claim(int index) {
        const tinygltf::Accessor& accessor = item_at(document_.accessors, index, "accessor");
        if (accessor.bufferView < 0)
            limits::require(implied_ += accessor.count, limits::implied_elements,
                            "vertices and indices without data");
        return accessor.count;
    }

    void require_no_more(const Attributes& attributes, std::uint64_t vertices) const {
        for (const auto& [name, index] : attributes)
            if (const tinygltf::Accessor& accessor = item_at(document_.accessors, index, "accessor");
                accessor.bufferView < 0 && accessor.count > vertices)
                throw InputError(fmt::format("accessor {} has {} values for {} vertices", index,
                                             accessor.count, vertices));
    }

    const Document& document_;
    std::uint64_t vertices_ = 0, triangles_ = 0, implied_ = 0;
};

} // namespace

std::vector<std::vector<int>> read_meshes(const Document& document, ModelBuilder& builder) {
    ClaimChecker claims(document);
    for (const tinygltf::Mesh& mesh : document.meshes) claims.add(mesh);

    std::vector<std::vector<int>> materials;
    materials.reserve(document.meshes.size());
    for (const tinygltf::Mesh& mesh : document.meshes)
        materials.push_back(read_mesh(document, mesh, builder));
    return materials;
}

} // namespace raystack::gltf
