#include "edit/asset_library.h"

#include <algorithm>
#include <iterator>

namespace raystack {
namespace {

bool gives_asset(const AssetSource& source) {
    return !source.file.empty() ||
           (source.shape && source.shape != Shape::File && source.shape != Shape::Sphere);
}

void for_each_holder(auto& scene, auto visit) {
    for (auto& mesh : scene.meshes) visit(mesh);
    for (auto& texture : scene.textures) visit(texture);
    visit(scene.environment);
}

} // namespace

AssetSource source_of(const Mesh& mesh) {
    if (mesh.shape == Shape::File) return {mesh.shape, mesh.file, mesh.index};
    return {mesh.shape, {}, mesh.segments};
}

AssetSource source_of(const Texture& texture) {
    return {{}, texture.file, texture.index};
}

AssetSource source_of(const Environment& environment) {
    return {{}, environment.file, -1};
}

std::set<AssetSource> lacking_assets(const Scene& scene) {
    std::set<AssetSource> sources;
    for_each_holder(scene, [&](const auto& item) {
        if (!item.asset && gives_asset(source_of(item))) sources.insert(source_of(item));
    });
    return sources;
}

Scene items_to_load(const Scene& scene, const std::function<bool(const AssetSource&)>& wanted) {
    const auto chosen = [&](const auto& item) { return !item.asset && wanted(source_of(item)); };
    Scene items;
    std::ranges::copy_if(scene.meshes, std::back_inserter(items.meshes), chosen);
    std::ranges::copy_if(scene.textures, std::back_inserter(items.textures), chosen);
    if (chosen(scene.environment)) items.environment = scene.environment;
    return items;
}

void AssetLibrary::remember(const Scene& scene) {
    for_each_holder(scene, [this](const auto& item) { this->remember(item); });
}

void AssetLibrary::remember(const Mesh& mesh) {
    if (mesh.asset) assets_[source_of(mesh)] = mesh.asset;
}

void AssetLibrary::remember(const Texture& texture) {
    if (texture.asset) assets_[source_of(texture)] = texture.asset;
}

void AssetLibrary::remember(const Environment& environment) {
    if (environment.asset) assets_[source_of(environment)] = environment.asset;
}

bool AssetLibrary::has(const AssetSource& source) const {
    const auto known = assets_.find(source);
    return known != assets_.end() && !known->second.expired();
}

void AssetLibrary::fill(Scene& scene) const {
    for_each_holder(scene, [this](auto& item) {
        if (item.asset) return;
        // A source's shape tells a mesh from an image, so the type is the item's own.
        using Data = typename decltype(item.asset)::element_type;
        if (const auto known = assets_.find(source_of(item)); known != assets_.end())
            item.asset = std::static_pointer_cast<Data>(known->second.lock());
    });
}

} // namespace raystack
