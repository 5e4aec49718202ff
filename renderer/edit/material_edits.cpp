#include "edit/material_edits.h"

#include "edit/items.h"

namespace raystack {

std::size_t slots_of(const MeshData& mesh) {
    return mesh.slots.empty() ? 1 : std::size_t{std::ranges::max(mesh.slots)} + 1;
}

Id material_in(const Node& node, std::size_t slot) {
    return slot < node.materials.size() ? node.materials[slot] : Id();
}

std::size_t users_of_material(const Scene& scene, const Id& material) {
    return std::ranges::count_if(
        scene.nodes, [&](const Node& node) { return std::ranges::count(node.materials, material) != 0; });
}

void assign_material(Node& node, std::size_t slot, const Id& material) {
    if (material_in(node, slot) == material) return;
    if (slot >= node.materials.size()) node.materials.resize(slot + 1);
    node.materials[slot] = material;
}

void cover_with_material(Scene& scene, std::span<const Id> nodes, const Id& material) {
    std::unordered_map<std::string_view, std::size_t> slots;
    for (const Mesh& mesh : scene.meshes) slots[mesh.id] = mesh.asset ? slots_of(mesh.asset->data) : 1;
    const std::unordered_set<std::string_view> chosen(nodes.begin(), nodes.end());
    for (Node& node : scene.nodes)
        if (!node.mesh.empty() && chosen.contains(node.id))
            node.materials.assign(std::max(slots[node.mesh], node.materials.size()), material);
}

Material& add_material_to(Scene& scene, const Id& node, std::size_t slot, Material material) {
    assign_material(item_with(scene.nodes, node), slot, add_item(scene.materials, std::move(material)));
    return scene.materials.back();
}

Id texture_of_image(Scene& scene, const std::filesystem::path& file) {
    for (const Texture& texture : scene.textures)
        if (texture == Texture{.id = texture.id, .name = texture.name, .file = file, .asset = texture.asset})
            return texture.id;
    return add_item(scene.textures, {.id = file.stem().string(), .file = file});
}

} // namespace raystack
