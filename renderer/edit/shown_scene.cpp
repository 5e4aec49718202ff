#include "edit/shown_scene.h"

#include "edit/items.h"
#include "edit/parameter_edits.h"
#include "edit/scene_index.h"
#include "scene/shapes.h"

namespace raystack {
namespace {

using IdSet = std::unordered_set<Id>;

constexpr Color magenta{1, 0, 1};

bool emits(const Material& material) {
    return !is_zero(material.emission * material.emission_strength);
}

bool uses_any(const Node& node, const IdSet& materials) {
    return !node.mesh.empty() &&
           std::ranges::any_of(node.materials, [&](const Id& id) { return materials.contains(id); });
}

template <class Item, class Test>
IdSet ids_where(const std::vector<Item>& items, Test test) {
    IdSet ids;
    for (const Item& item : items)
        if (test(item)) ids.insert(item.id);
    return ids;
}

/// An emission texture usually lights only a few details, of something that is no lamp.
bool is_lamp(const Material& material) {
    return emits(material) && material.emission_texture.empty();
}

/// Takes a mesh or a light away. Where that is all there is to the node, it is hidden instead, so that
/// whoever opens a screenshot of this can show it again.
class Remover {
public:
    explicit Remover(const Scene& scene) {
        for (const Node& node : scene.nodes) parents_.insert(node.parent);
    }

    template <class Part>
    void remove(Node& node, Part Node::* part) const {
        if (node.*part == Part{}) return;
        if (parents_.contains(node.id) || (node.light && !node.mesh.empty()))
            node.*part = {};
        else
            node.visible = false;
    }

private:
    IdSet parents_;
};

void isolate(Scene& scene, const std::vector<bool>& chosen) {
    const IdSet lamps = ids_where(scene.materials, is_lamp);
    const Remover remover(scene);
    for (std::size_t i = 0; i < chosen.size(); ++i)
        if (!chosen[i] && !uses_any(scene.nodes[i], lamps)) remover.remove(scene.nodes[i], &Node::mesh);
}

/// Other emitters stay as geometry, with a dark copy of their material.
void solo(Scene& scene, const std::vector<bool>& chosen) {
    scene.environment.strength = 0;
    const Remover remover(scene);
    Namer namer(scene.materials);
    std::unordered_map<Id, Id> dark_copies;
    for (std::size_t i = 0, count = scene.materials.size(); i < count; ++i) {
        if (!emits(scene.materials[i])) continue;
        Material dark = scene.materials[i];
        dark.emission_strength = 0;
        namer.christen(dark);
        dark_copies[scene.materials[i].id] = dark.id;
        scene.materials.push_back(dark);
    }
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (chosen[i]) continue;
        remover.remove(scene.nodes[i], &Node::light);
        for (Id& material : scene.nodes[i].materials)
            if (const auto dark = dark_copies.find(material); dark != dark_copies.end())
                material = dark->second;
    }
}

void stand_in(Scene& scene, const IdSet& meshes, const IdSet& textures) {
    for (Material& material : scene.materials)
        if (textures.contains(material.base_color_texture)) material.base_color = magenta;
    if (meshes.empty()) return;

    static const MeshAsset box = tessellate(Shape::Box, Mesh{}.segments);
    const Id material = add_item(scene.materials, {.id = "missing", .base_color = magenta, .specular = 0});
    for (Mesh& mesh : scene.meshes)
        if (meshes.contains(mesh.id))
            mesh = {.id = mesh.id, .name = mesh.name, .shape = Shape::Box, .asset = box};
    for (Node& node : scene.nodes)
        if (meshes.contains(node.mesh)) node.materials = {material};
}

} // namespace

bool gives_light(const Scene& scene, const Node& node) {
    return node.light || uses_any(node, ids_where(scene.materials, emits));
}

void apply_focus(Scene& scene, const Focus& focus) {
    if (focus == Focus{}) return;
    const SceneIndex index(scene);
    const std::vector<bool> isolated = index.subtrees_of(focus.isolated);
    const std::vector<bool> lit = index.subtrees_of(focus.solo);
    if (!focus.isolated.empty()) isolate(scene, isolated);
    if (!focus.solo.empty()) solo(scene, lit);
}

SharedScene shown_scene(const SharedScene& scene, const Focus& focus) {
    const IdSet meshes = ids_where(scene->meshes, [](const Mesh& mesh) { return lacks_its_file(mesh); });
    const IdSet textures =
        ids_where(scene->textures, [](const Texture& texture) { return lacks_its_file(texture); });
    if (focus == Focus{} && meshes.empty() && textures.empty()) return scene;

    Scene shown = *scene;
    apply_focus(shown, focus);
    stand_in(shown, meshes, textures);
    return std::make_shared<const Scene>(std::move(shown));
}

} // namespace raystack
