#pragma once

#include "compile/asset_cache.h"
#include "scene/scene.h"

#include <string_view>

namespace raystack {

/// A scene in one device's memory, ready to launch on.
struct ResidentScene {
    Arena arena;
    Settings settings;
    kernel::SceneView view{};
    Kernel code; ///< Scene::kernel, which the device compiles when it is first needed
    std::vector<std::string> warnings;

    std::vector<std::int32_t> object_nodes; ///< indices into Scene::nodes
    std::vector<std::string> object_names;
    std::vector<std::string> material_names;
    std::vector<std::string> light_names;

    /// The name behind a kernel's `Label`.
    std::string label(std::string_view table, std::uint32_t index) const;
};

/// Builds the BVHs and light tables. Meshes and images that are still in the cache are reused, so
/// an edit costs the top level only. The scene must be valid.
std::shared_ptr<const ResidentScene> compile_scene(const Scene& scene, AssetCache& assets);

} // namespace raystack
