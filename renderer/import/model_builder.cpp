#include "import/model_builder.h"

#include "compile/extent.h"
#include "import/mesh_parts.h"
#include "import/text.h"
#include "scene/limits.h"
#include "scene/parameters.h"
#include "scene/transform.h"
#include "scene/validate.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace raystack {
namespace {

/// The nearest number in the range, or `fallback` where there is no nearest.
float within(const Range& range, float number, float fallback) {
    if (range.contains(number)) return number;
    if (!std::isfinite(number) || range.exclusive) return fallback;
    return static_cast<float>(std::clamp<double>(number, range.low, range.high));
}

ParameterValue within(const Range& range, const ParameterValue& value, const ParameterValue& fallback) {
    if (const auto* number = std::get_if<float>(&value))
        return within(range, *number, std::get<float>(fallback));
    if (const auto* pair = std::get_if<Vec2>(&value)) {
        const Vec2 other = std::get<Vec2>(fallback);
        return Vec2{within(range, pair->x, other.x), within(range, pair->y, other.y)};
    }
    if (const auto* triple = std::get_if<Vec3>(&value)) {
        const Vec3 other = std::get<Vec3>(fallback);
        return Vec3{within(range, triple->x, other.x), within(range, triple->y, other.y),
                    within(range, triple->z, other.z)};
    }
    return fallback;
}

bool is_finite(const glm::dmat4& matrix) {
    for (int column = 0; column < 4; ++column)
        for (int row = 0; row < 4; ++row)
            if (!std::isfinite(matrix[column][row])) return false;
    return true;
}

bool has_area(const MeshData& mesh) {
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i)
        if (can_be_hit(triangle_of(mesh, i))) return true;
    return false;
}

/// Textured emission does not count: it is more often a dial or a screen than a lamp.
bool has_own_light(const Scene& scene) {
    std::set<Id> lamps;
    for (const Material& material : scene.materials)
        if (material.emission_texture.empty() && !is_zero(material.emission * material.emission_strength))
            lamps.insert(material.id);
    return std::ranges::any_of(scene.nodes, [&](const Node& node) {
        return node.light ||
               std::ranges::any_of(node.materials, [&](const Id& id) { return lamps.contains(id); });
    });
}

} // namespace

Id IdMaker::make(std::string_view name, std::string_view fallback) {
    constexpr std::size_t longest = 32;
    Id slug;
    for (const char letter : lower_case(name)) {
        if (slug.size() == longest) break;
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'))
            slug += letter;
        else if (!slug.empty() && slug.back() != '-')
            slug += '-';
    }
    if (slug.ends_with('-')) slug.pop_back();
    if (slug.empty()) slug = fallback;

    Id id = slug;
    while (!uses_.emplace(id, 1).second) id = fmt::format("{}-{}", slug, ++uses_[slug]);
    return id;
}

void ModelBuilder::warn(const std::string& text) {
    if (warned_.insert(text).second) model_.opened.warnings.push_back(to_utf8(text));
}

void ModelBuilder::leave_out(std::string_view feature) {
    warn(fmt::format("not imported: {}", feature));
}

template <class Owner>
void ModelBuilder::clamp_values(Owner& owner) {
    for (const Parameter<Owner>& declared : parameters<Owner>()) {
        const ParameterValue value = declared.get(owner);
        if (!declared.objection(value)) continue;
        declared.assign(owner, within(declared.range, value, declared.get(Owner{})));
        warn(fmt::format(R"(a value of "{}" was changed to be {})", declared.key, declared.expectation()));
    }
}

int ModelBuilder::hold_mesh(MeshData data) {
    limits::require(data.triangles.size(), limits::mesh_triangles, "triangles in one mesh");
    limits::require(held_triangles_ += data.triangles.size(), limits::model_triangles, "triangles");
    if (replace_non_finite_attributes(data))
        warn("normals, tangents, UVs or colours that are not finite were replaced");
    if (clamp_colors(data)) warn("vertex colours were changed to be from 0 to 1");
    if (!std::ranges::all_of(data.positions, [](Vec3 position) { return is_finite(position); }))
        warn("some vertex positions are not finite, and their triangles are not drawn");
    else if (!std::ranges::all_of(data.positions, is_within_reach))
        warn(fmt::format("some vertices lie past {:g} m, and their triangles are not drawn",
                         limits::coordinate));
    else if (!data.triangles.empty() && !has_area(data))
        warn("a mesh is not drawn, since none of its triangles has an area");
    model_.meshes.push_back(data.triangles.empty() ? nullptr : share(std::move(data)));
    return static_cast<int>(model_.meshes.size()) - 1;
}

int ModelBuilder::hold_image(std::string bytes) {
    model_.images.push_back(std::move(bytes));
    return static_cast<int>(model_.images.size()) - 1;
}

Id ModelBuilder::add_mesh(int index, const std::string& name) {
    const MeshAsset& asset = model_.meshes.at(index);
    Id& id = meshes_[index];
    if (!asset || !id.empty()) return id;
    id = mesh_ids_.make(name, "mesh");
    mesh_data_[id] = &asset->data;
    scene().meshes.push_back(
        {.id = id, .name = to_utf8(name), .file = file_, .index = index, .asset = asset});
    return id;
}

Id ModelBuilder::add_texture(Texture texture) {
    if (texture.name.empty() && texture.index < 0) texture.name = texture.file.stem().string();
    texture.name = to_utf8(texture.name);
    clamp_values(texture);
    for (const Texture& known : scene().textures) {
        texture.id = known.id;
        if (texture == known) return known.id;
    }
    texture.id = texture_ids_.make(texture.name, "texture");
    uv_sets_[texture.id] = texture.uv_set;
    return scene().textures.emplace_back(std::move(texture)).id;
}

Id ModelBuilder::add_material(Material material) {
    material.name = to_utf8(material.name);
    material.id = material_ids_.make(material.name, "material");
    clamp_values(material);
    for (const Parameter<Material>& declared : parameters<Material>())
        if (declared.refers_to == ItemKind::Texture)
            if (const auto set = uv_sets_.find(std::get<Id>(declared.get(material))); set != uv_sets_.end())
                uv_sets_needed_.emplace(material.id, set->second);
    return scene().materials.emplace_back(std::move(material)).id;
}

Id ModelBuilder::add_plain_material(bool vertex_colors) {
    Id& id = plain_materials_[vertex_colors];
    if (id.empty())
        id = add_material(vertex_colors
                              ? Material{.name = "Vertex colours", .base_color = {1, 1, 1}, .specular = 0}
                              : Material{.name = "Default", .specular = 0});
    return id;
}

void ModelBuilder::account_for(const Node& node) {
    limits::require(scene().nodes.size() + 1, limits::model_nodes, "nodes");
    limits::require(slots_ += node.materials.size(), limits::material_slots, "material slots");
    if (node.mesh.empty()) return;
    const MeshData& mesh = *mesh_data_.at(node.mesh);
    limits::require(placed_triangles_ += mesh.triangles.size(), limits::instanced_triangles,
                    "instanced triangles");
    for (std::size_t set = 0; set < mesh.uvs.size(); ++set)
        for (const Id& material : node.materials)
            if (mesh.uvs[set].empty() && uv_sets_needed_.erase({material, set}) > 0)
                warn(fmt::format(R"(material "{}" has a texture, but is on a mesh without the UVs for it)",
                                 material));
}

Id ModelBuilder::add_node(Node node, const glm::dmat4& to_parent) {
    account_for(node);
    node.name = to_utf8(node.name);
    node.id = node_ids_.make(node.name, node.camera ? "camera" : (node.light ? "light" : "node"));
    if (is_finite(to_parent))
        node.transform = to_transform(to_parent);
    else
        warn("a transform that is not finite was replaced by the identity");
    clamp_values(node.transform);
    if (node.light) clamp_values(*node.light);
    if (node.camera) clamp_values(*node.camera);
    return scene().nodes.emplace_back(std::move(node)).id;
}

Model ModelBuilder::finish() && {
    if (scene().meshes.empty()) warn("the model has no triangles to draw");
    scene().settings.auto_exposure = true;
    if (has_own_light(scene()))
        scene().environment.color = {0, 0, 0};
    else
        scene().environment.type = EnvironmentType::Sky;
    validate(scene());
    return std::move(model_);
}

} // namespace raystack
