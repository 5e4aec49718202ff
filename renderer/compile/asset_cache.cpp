#include "compile/asset_cache.h"

#include "compile/sky.h"
#include "compile/texels.h"

#include <algorithm>

namespace raystack {
namespace {

/// A mesh's attribute, with zero in place of what is not a number. Zero means "none" for each of them.
template <class T>
const T* add_finite(Arena& arena, const std::vector<T>& values, const MeshAsset& owner) {
    const auto is_bad = [](T value) { return !(value - value == T{}); };
    if (std::ranges::none_of(values, is_bad)) return arena.add(values, owner);
    std::vector<T> mended = values;
    std::ranges::replace_if(mended, is_bad, T{});
    return arena.add(std::move(mended));
}

ResidentMesh make_mesh(Memory& memory, const MeshAsset& asset) {
    const MeshData& mesh = asset->data;
    ResidentMesh resident{Arena(memory)};
    Arena& arena = resident.arena;
    static_assert(sizeof(kernel::Corners) == sizeof(mesh.triangles[0]));
    resident.view = {reinterpret_cast<const kernel::Corners*>(arena.add(mesh.triangles, asset)),
                     arena.add(mesh.positions, asset),
                     add_finite(arena, mesh.normals, asset),
                     add_finite(arena, mesh.tangents, asset),
                     {add_finite(arena, mesh.uvs[0], asset), add_finite(arena, mesh.uvs[1], asset)},
                     add_finite(arena, mesh.colors, asset),
                     arena.add(mesh.slots, asset)};
    resident.tree = place_triangles(arena, mesh.triangles.size(),
                                    [&](U32 id) { return TreeTriangle{triangle_of(mesh, id), id}; });
    if (!mesh.slots.empty()) resident.slot_count = std::ranges::max(mesh.slots) + 1;
    return resident;
}

ResidentImage make_image(Memory& memory, const TextureAsset& asset) {
    const TextureData& image = asset->data;
    ResidentImage resident{Arena(memory)};
    kernel::TextureView& view = resident.view;
    if (image.format == TexelFormat::Float) {
        view.texels = resident.arena.add(linear_texels(image));
        view.format = kernel::Texels::Float;
    } else {
        view.texels = resident.arena.add(image.texels, asset);
        view.format = image.format == TexelFormat::Byte ? kernel::Texels::Byte : kernel::Texels::Short;
    }
    view.width = image.width;
    view.height = image.height;
    view.has_alpha = image.has_alpha;
    return resident;
}

} // namespace

template <class Resident, class Asset, class Make>
std::shared_ptr<const Resident> AssetCache::find(Shelf<Resident>& shelf, const Asset& asset, Make make) {
    std::unique_lock lock(mutex_);
    if (auto known = shelf[asset->hash].lock()) return known;
    lock.unlock();
    auto made = std::make_shared<const Resident>(make(memory_, asset));
    lock.lock();
    shelf[asset->hash] = made;
    return made;
}

std::shared_ptr<const ResidentMesh> AssetCache::mesh(const MeshAsset& asset) {
    std::shared_ptr<const ResidentMesh> mesh = find(meshes_, asset, make_mesh);
    const std::scoped_lock lock(mutex_);
    last_uses_[mesh] = {++uses_, asset->data.triangles.size()};
    return mesh;
}

std::shared_ptr<const ResidentImage> AssetCache::image(const TextureAsset& asset) {
    return find(images_, asset, make_image);
}

std::shared_ptr<const ResidentSky> AssetCache::sky(const TextureAsset& asset) {
    return find(skies_, asset, make_sky);
}

void AssetCache::trim() {
    const std::scoped_lock lock(mutex_);
    std::vector<decltype(last_uses_)::iterator> spare;
    for (auto entry = last_uses_.begin(); entry != last_uses_.end(); ++entry)
        if (entry->first.use_count() == 1) spare.push_back(entry);
    std::ranges::sort(spare, std::greater(), [](auto entry) { return entry->second.when; });
    std::size_t triangles = 0;
    for (const auto entry : spare) {
        triangles += entry->second.triangles;
        if (triangles > spare_triangles_) last_uses_.erase(entry);
    }
}

} // namespace raystack
