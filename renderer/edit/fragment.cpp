#include "edit/fragment.h"

#include "edit/items.h"
#include "edit/nodes.h"
#include "edit/scene_index.h"
#include "scene/identical.h"

namespace raystack {
namespace {

/// From a fragment's ids to those in the scene that took it.
class Renaming {
public:
    void add(const Id& from, const Id& to) { ids_[from] = to; }
    Id operator()(const Id& id) const { return id.empty() ? id : ids_.at(id); }

private:
    std::unordered_map<Id, Id> ids_;
};

template <class Item>
bool can_share(const Item& present, const Item& incoming) {
    if constexpr (HasAsset<Item>) {
        Item loaded = incoming;
        if (!loaded.asset) loaded.asset = present.asset; // as when it was pasted as text
        return identical(present, loaded);
    }
    return identical(present, incoming);
}

template <class Item>
Renaming merge_items(std::vector<Item>& items, std::vector<Item> incoming) {
    std::unordered_map<Id, std::size_t> places;
    for (std::size_t i = 0; i < items.size(); ++i) places.emplace(items[i].id, i);

    Namer namer(items);
    Renaming renaming;
    for (Item& item : incoming) {
        const Id id = item.id;
        if (const auto place = places.find(id);
            place == places.end() || !can_share(items[place->second], item)) {
            namer.christen(item);
            items.push_back(item);
        }
        renaming.add(id, item.id);
    }
    return renaming;
}

} // namespace

Scene extract_nodes(const Scene& scene, std::span<const Id> ids) {
    const SceneIndex index(scene);
    const std::vector<bool> chosen = index.subtrees_of(ids);
    Scene fragment{.textures = scene.textures, .materials = scene.materials, .meshes = scene.meshes};
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (!chosen[i]) continue;
        Node& node = fragment.nodes.emplace_back(scene.nodes[i]);
        if (const auto parent = index.parent_of(i); parent && !chosen[*parent]) {
            node.parent.clear();
            node.transform = transform_for(index.placement(i).to_world, glm::dmat4(1), node.transform);
        }
    }
    remove_unused(fragment);
    return fragment;
}

std::vector<Id> merge_scene(Scene& scene, Scene fragment) {
    const Renaming textures = merge_items(scene.textures, std::move(fragment.textures));
    for (Material& material : fragment.materials)
        for (const Parameter<Material>& declared : parameters<Material>())
            if (declared.refers_to == ItemKind::Texture)
                declared.assign(material, textures(std::get<Id>(declared.get(material))));
    const Renaming materials = merge_items(scene.materials, std::move(fragment.materials));
    const Renaming meshes = merge_items(scene.meshes, std::move(fragment.meshes));

    Namer namer(scene.nodes);
    Renaming nodes;
    for (Node& node : fragment.nodes) {
        const Id id = node.id;
        namer.christen(node);
        nodes.add(id, node.id);
    }
    std::vector<Id> roots;
    for (Node& node : fragment.nodes) {
        if (node.parent.empty()) roots.push_back(node.id);
        node.parent = nodes(node.parent);
        node.mesh = meshes(node.mesh);
        for (Id& material : node.materials) material = materials(material);
        scene.nodes.push_back(std::move(node));
    }
    return roots;
}

} // namespace raystack
