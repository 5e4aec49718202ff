#include "edit/assets.h"

#include "scene/shapes.h"

#include <algorithm>
#include <tuple>

namespace raystack {
namespace {

/// A knot of this many segments takes a few milliseconds.
constexpr int most_segments_at_once = 128;

auto source_of(const Texture& texture) {
    return std::tuple(texture.file, texture.index);
}

auto source_of(const Mesh& mesh) {
    return mesh.shape == Shape::File ? std::tuple(mesh.shape, mesh.file, mesh.index)
                                     : std::tuple(mesh.shape, std::filesystem::path(), mesh.segments);
}

auto source_of(const Environment& environment) {
    return environment.file;
}

template <class Item>
void retire(const Item& before, Item& after) {
    if (after.asset == before.asset && source_of(after) != source_of(before)) after.asset.reset();
}

template <class Item>
void retire(std::vector<Item>& items, ListDelta<Item>& delta) {
    for (auto& [index, item] : delta.after) {
        const Id& id = item.id;
        const auto old =
            std::ranges::find_if(delta.before, [&](const auto& was) { return was.item.id == id; });
        if (old != delta.before.end()) retire(old->item, item);
        if constexpr (std::is_same_v<Item, Mesh>)
            if (!item.asset && item.segments <= most_segments_at_once)
                item.asset = tessellate(item.shape, item.segments);
        items[index].asset = item.asset;
    }
}

} // namespace

void retire_stale_assets(Scene& scene, SceneDelta& delta) {
    if (delta.environment) {
        retire(delta.environment->before, delta.environment->after);
        scene.environment.asset = delta.environment->after.asset;
    }
    retire(scene.textures, delta.textures);
    retire(scene.meshes, delta.meshes);
}

} // namespace raystack
