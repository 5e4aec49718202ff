#pragma once

#include "compile/asset_cache.h"
#include "scene/scene.h"

namespace raystack {

/// The scene's materials in their order, and then the one for slots that name none.
struct MaterialTable {
    std::vector<kernel::MaterialView> views; ///< the host's copy
    const kernel::MaterialView* placed = nullptr;
    std::unordered_map<std::string_view, std::size_t> indices;

    std::size_t index_for(const Node& node, std::size_t slot) const;
};

MaterialTable compile_materials(const Scene& scene, AssetCache& assets, Arena& arena);

/// 2 times the integral of F(cos) cos: the share of diffuse light that a smooth dielectric reflects.
float mean_fresnel(float ior);

} // namespace raystack
