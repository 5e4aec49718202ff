// Meshes and images in a device's memory, by content hash, so that an edit uploads only what is new.
#pragma once

#include "compile/trees.h"
#include "scene/assets.h"

#include <raystack/kernel/scene_view.h>

#include <mutex>
#include <unordered_map>

namespace raystack {

struct ResidentMesh {
    Arena arena;
    kernel::MeshView view{};
    PlacedTree tree{}; ///< with empty bounds if no triangle can be hit
    std::uint32_t slot_count = 1;
};

struct ResidentImage {
    Arena arena;
    kernel::TextureView view{}; ///< the texels and their size; how they are looked up is left to the user
};

/// An image as floats, with the tables that sample it by brightness.
struct ResidentSky {
    Arena arena;
    kernel::EnvironmentView view{}; ///< the image and its tables
    double mean_luminance = 0;      ///< over the sphere
};

/// An entry lasts as long as somebody holds it, and a mesh a while longer, in case it is shown again or its
/// deletion is undone. `mesh` may be called from several threads at once.
class AssetCache {
public:
    /// `spare_triangles` is how much is kept of the meshes that nobody holds.
    explicit AssetCache(Memory& memory, std::size_t spare_triangles = 4'000'000)
        : memory_(memory), spare_triangles_(spare_triangles) {}

    Memory& memory() const { return memory_; }

    std::shared_ptr<const ResidentMesh> mesh(const MeshAsset& asset);
    std::shared_ptr<const ResidentImage> image(const TextureAsset& asset);
    std::shared_ptr<const ResidentSky> sky(const TextureAsset& asset);

    /// Lets go of the spare meshes that are over the limit, the longest unused first.
    void trim();

private:
    struct Use {
        std::uint64_t when = 0;
        std::size_t triangles = 0;
    };

    template <class Resident>
    using Shelf = std::unordered_map<std::string, std::weak_ptr<const Resident>>;

    template <class Resident, class Asset, class Make>
    std::shared_ptr<const Resident> find(Shelf<Resident>& shelf, const Asset& asset, Make make);

    Memory& memory_;
    std::size_t spare_triangles_;
    std::mutex mutex_;
    std::uint64_t uses_ = 0;
    std::unordered_map<std::shared_ptr<const ResidentMesh>, Use> last_uses_;
    Shelf<ResidentMesh> meshes_;
    Shelf<ResidentImage> images_;
    Shelf<ResidentSky> skies_;
};

} // namespace raystack
