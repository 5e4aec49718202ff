#include "edit/items.h"

#include "scene/parameters.h"

#include <fmt/core.h>

namespace raystack {
namespace {

/// Without a suffix such as ".001".
std::string stem_of(const std::string& word) {
    const std::size_t dot = word.find_last_not_of("0123456789");
    const bool numbered = dot != std::string::npos && dot > 0 && word[dot] == '.' && word.size() - dot > 3;
    return numbered ? word.substr(0, dot) : word;
}

template <class Item>
void keep_only(std::vector<Item>& items, const std::unordered_set<Id>& used) {
    std::erase_if(items, [&](const Item& item) { return !used.contains(item.id); });
}

} // namespace

std::string FreeWords::take(const std::string& wanted) {
    if (taken_.insert(wanted).second) return wanted;
    const std::string stem = stem_of(wanted);
    for (int& number = last_numbers_[stem];;) {
        std::string word = fmt::format("{}.{:03}", stem, ++number);
        if (taken_.insert(word).second) return word;
    }
}

void for_each_texture(const Material& material, const std::function<void(const Id&)>& visit) {
    for (const Parameter<Material>& declared : parameters<Material>()) {
        if (declared.refers_to != ItemKind::Texture) continue;
        if (const Id id = std::get<Id>(declared.get(material)); !id.empty()) visit(id);
    }
}

void remove_unused(Scene& scene) {
    std::unordered_set<Id> meshes;
    std::unordered_set<Id> materials;
    for (const Node& node : scene.nodes) {
        meshes.insert(node.mesh);
        materials.insert(node.materials.begin(), node.materials.end());
    }
    keep_only(scene.meshes, meshes);
    keep_only(scene.materials, materials);

    std::unordered_set<Id> textures;
    for (const Material& material : scene.materials)
        for_each_texture(material, [&](const Id& id) { textures.insert(id); });
    keep_only(scene.textures, textures);
}

} // namespace raystack
