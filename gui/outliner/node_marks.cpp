#include "outliner/node_marks.h"

#include "edit/parameter_edits.h"
#include "style/text.h"

namespace raystack::gui {
namespace {

/// As a scene file spells it, which is also the name of its icon.
template <class Owner, class Enum>
QString word_for(std::string_view key, Enum value) {
    return shown_text(parameter<Owner>(key).choices.at(static_cast<std::size_t>(value)));
}

} // namespace

NodeMarks::NodeMarks(const Scene& scene) {
    for (const Mesh& mesh : scene.meshes) {
        if (mesh.shape != Shape::File) built_in_.emplace(mesh.id, mesh.shape);
        if (lacks_its_file(mesh)) missing_by_mesh_.emplace(mesh.id, mesh.file);
    }
    Files textures;
    for (const Texture& texture : scene.textures)
        if (lacks_its_file(texture)) textures.emplace(texture.id, texture.file);
    if (textures.empty()) return;
    for (const Material& material : scene.materials)
        for_each_texture(material, [&](const Id& id) {
            if (textures.contains(id)) missing_by_material_.emplace(material.id, textures.at(id));
        });
}

QString NodeMarks::icon_of(const Node& node) const {
    if (node.light) return "light-" + word_for<Light>("type", node.light->type);
    if (node.camera) return "camera";
    if (node.mesh.empty()) return "group";
    const auto shape = built_in_.find(node.mesh);
    return shape == built_in_.end() ? "mesh" : word_for<Mesh>("shape", shape->second);
}

std::filesystem::path NodeMarks::missing_file_of(const Node& node) const {
    if (missing_by_mesh_.contains(node.mesh)) return missing_by_mesh_.at(node.mesh);
    for (const Id& material : node.materials)
        if (missing_by_material_.contains(material)) return missing_by_material_.at(material);
    return {};
}

} // namespace raystack::gui
