#include "edit/assets.h"

#include "edit/asset_library.h"
#include "scene/id_table.h"
#include "scene/shapes.h"

namespace raystack {
namespace {

/// A knot of this many segments takes a few milliseconds.
constexpr int most_segments_at_once = 128;

template <class Item>
void retire(const std::vector<Item>& before, std::vector<Item>& after) {
    const IdTable places(before);
    for (Item& item : after) {
        const std::optional<std::size_t> place = places.find(before, item.id);
        const Item* old = place ? &before[*place] : nullptr;
        if (old != nullptr && source_of(*old) == source_of(item)) continue;
        if (old != nullptr && item.asset == old->asset) item.asset.reset();
        if constexpr (std::is_same_v<Item, Mesh>)
            if (!item.asset && item.segments <= most_segments_at_once)
                item.asset = tessellate(item.shape, item.segments);
    }
}

} // namespace

void retire_stale_assets(const Scene& before, Scene& after) {
    Environment& sky = after.environment;
    if (sky.asset == before.environment.asset && sky.file != before.environment.file) sky.asset.reset();
    retire(before.textures, after.textures);
    retire(before.meshes, after.meshes);
}

} // namespace raystack
