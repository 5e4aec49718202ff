#include "import/gltf/gltf_model.h"

#include "import/gltf/draco.h"
#include "import/gltf/materials.h"
#include "import/gltf/meshes.h"
#include "import/reader_process.h"
#include "scene/limits.h"
#include "support/error.h"

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <ranges>

namespace raystack::gltf {
namespace {

float degrees(double radians) {
    return static_cast<float>(glm::degrees(radians));
}

bool is_given(const std::vector<double>& values, std::size_t length, std::string_view key) {
    if (!values.empty() && values.size() != length)
        throw InputError(fmt::format("a node's {} has {} numbers, not {}", key, values.size(), length));
    return !values.empty();
}

glm::dmat4 matrix_of(const tinygltf::Node& node) {
    if (is_given(node.matrix, 16, "matrix")) return glm::make_mat4(node.matrix.data());
    glm::dmat4 matrix(1);
    if (const std::vector<double>& q = node.rotation; is_given(q, 4, "rotation"))
        matrix = glm::mat4_cast(glm::normalize(glm::dquat(q[3], q[0], q[1], q[2])));
    if (is_given(node.scale, 3, "scale"))
        for (int axis = 0; axis < 3; ++axis) matrix[axis] *= node.scale[axis];
    if (is_given(node.translation, 3, "translation"))
        matrix[3] = glm::dvec4(glm::make_vec3(node.translation.data()), 1);
    return matrix;
}

Camera convert(const tinygltf::Camera& source) {
    if (source.type == "orthographic")
        return {.projection = Projection::Orthographic,
                .height = static_cast<float>(2 * std::abs(source.orthographic.ymag))};
    return {.fov = degrees(source.perspective.yfov)};
}

std::optional<Light> convert(const tinygltf::Light& source, ModelBuilder& builder) {
    Light light{.intensity = static_cast<float>(source.intensity)};
    if (source.color.size() == 3) {
        const glm::vec3 color(glm::make_vec3(source.color.data()));
        light.color = {color.x, color.y, color.z};
    }
    if (source.type == "directional") {
        light.type = LightType::Directional;
    } else if (source.type == "spot") {
        light.type = LightType::Spot;
        light.inner_angle = degrees(source.spot.innerConeAngle);
        light.outer_angle = degrees(source.spot.outerConeAngle);
    } else if (source.type != "point") {
        builder.leave_out(fmt::format(R"(lights of the type "{}")", source.type));
        return std::nullopt;
    }
    if (source.range > 0) builder.leave_out("the range of lights");
    return light;
}

/// The top nodes of the default scene, or of the whole file if it has no scene.
std::vector<int> roots_of(const Document& document) {
    if (!document.scenes.empty())
        return item_at(document.scenes, std::max(document.defaultScene, 0), "scene").nodes;
    std::set<int> children;
    for (const tinygltf::Node& node : document.nodes)
        children.insert(node.children.begin(), node.children.end());
    std::vector<int> roots;
    for (int index = 0; index < std::ssize(document.nodes); ++index)
        if (!children.contains(index)) roots.push_back(index);
    return roots;
}

class SceneReader {
public:
    SceneReader(const Document& document, ModelBuilder& builder)
        : document_(document), builder_(builder), slots_(read_meshes(document, builder)) {}

    void read() {
        for (const tinygltf::Material& material : document_.materials)
            materials_.push_back(builder_.add_material(read_material(document_, material, builder_)));
        walk(roots_of(document_));
        if (document_.scenes.empty() && !has_placed_mesh_) {
            for (int mesh = 0; mesh < std::ssize(document_.meshes); ++mesh) {
                tinygltf::Node holder;
                holder.mesh = mesh;
                add_node(holder, {});
            }
        }
        // A light or camera that several nodes use counts once for each.
        builder_.inventory() = {document_.meshes.size(), document_.materials.size(),
                                document_.textures.size(), std::max(lights_, document_.lights.size()),
                                std::max(cameras_, document_.cameras.size())};
    }

private:
    void walk(const std::vector<int>& roots) {
        std::vector<std::tuple<int, Id, std::uint64_t>> pending;
        std::set<int> seen;
        for (const int root : std::views::reverse(roots)) pending.emplace_back(root, Id{}, 1);
        while (!pending.empty()) {
            const auto [index, parent, depth] = std::move(pending.back());
            pending.pop_back();
            limits::require(depth, limits::node_depth, "levels of nodes");
            const tinygltf::Node& node = item_at(document_.nodes, index, "node");
            if (!seen.insert(index).second)
                throw InputError(fmt::format("node {} has two parents, or is its own ancestor", index));
            const Id id = add_node(node, parent);
            for (const int child : std::views::reverse(node.children))
                pending.emplace_back(child, id, depth + 1);
        }
    }

    Id add_node(const tinygltf::Node& source, const Id& parent) {
        Node node{.name = source.name, .parent = parent};
        if (source.mesh >= 0) {
            const tinygltf::Mesh& mesh = item_at(document_.meshes, source.mesh, "mesh");
            if (node.name.empty()) node.name = mesh.name;
            node.mesh = builder_.add_mesh(source.mesh, mesh.name.empty() ? node.name : mesh.name);
            if (!node.mesh.empty())
                for (const int material : slots_[source.mesh])
                    node.materials.push_back(material_id(material));
            if (!source.weights.empty() && source.weights != mesh.weights)
                builder_.leave_out("the morph weights of nodes");
            has_placed_mesh_ = true;
        }
        if (source.camera >= 0) {
            const tinygltf::Camera& camera = item_at(document_.cameras, source.camera, "camera");
            if (node.name.empty()) node.name = camera.name;
            node.camera = convert(camera);
            ++cameras_;
        }
        if (const Json index = Json(source.extensions, "KHR_lights_punctual")["light"]) {
            const tinygltf::Light& light = item_at(document_.lights, index.integer(-1), "light");
            if (node.name.empty()) node.name = light.name;
            node.light = convert(light, builder_);
            ++lights_;
        }
        return builder_.add_node(std::move(node), matrix_of(source));
    }

    Id material_id(int index) {
        if (index >= 0) return item_at(materials_, index, "material");
        if (default_material_.empty())
            default_material_ = builder_.add_material(
                {.name = "Default", .base_color = {1, 1, 1}, .metallic = 1, .roughness = 1});
        return default_material_;
    }

    const Document& document_;
    ModelBuilder& builder_;
    std::vector<std::vector<int>> slots_;
    std::vector<Id> materials_;
    Id default_material_;
    bool has_placed_mesh_ = false;
    std::size_t lights_ = 0;
    std::size_t cameras_ = 0;
};

} // namespace
} // namespace raystack::gltf

raystack::Model raystack::read_gltf(std::string bytes, ModelBuilder& builder) {
    gltf::Document document = gltf::parse_document(std::move(bytes), builder);
    if (document.scenes.size() > 1) builder.leave_out("scenes other than the default one");
    const auto read = [&] {
        gltf::decompress_draco(document);
        gltf::SceneReader(document, builder).read();
        return std::move(builder).finish();
    };
    if (!gltf::has_draco(document)) return read();

    constexpr std::uint64_t packing = 16; // how much smaller Draco makes a typical mesh
    std::uint64_t size = 0;
    for (const tinygltf::Buffer& buffer : document.buffers) size += buffer.data.size();
    return read_apart(read, Allowance::for_file(size * packing));
}
