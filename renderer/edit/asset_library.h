// Which assets a scene lacks, and where to get them without reading a file again.
#pragma once

#include "scene/scene.h"

#include <functional>
#include <map>
#include <set>

namespace raystack {

/// All that an asset depends on.
struct AssetSource {
    std::optional<Shape> shape; ///< none for an image
    std::string file;           ///< empty for a built-in shape
    int number = 0;             ///< the index in that file, or the shape's segments

    auto operator<=>(const AssetSource&) const = default;
};

AssetSource source_of(const Mesh& mesh);
AssetSource source_of(const Texture& texture);
AssetSource source_of(const Environment& environment);

/// The sources of the items that should have an asset, and do not.
std::set<AssetSource> lacking_assets(const Scene& scene);

/// A scene of only the meshes, textures and environment that have no asset and whose source is wanted.
Scene items_to_load(const Scene& scene, const std::function<bool(const AssetSource&)>& wanted);

/// Finds assets by source for as long as something else, such as a scene or its history, keeps them.
class AssetLibrary {
public:
    void remember(const Scene& scene);
    void remember(const Mesh& mesh);
    void remember(const Texture& texture);
    void remember(const Environment& environment);

    bool has(const AssetSource& source) const;

    /// Gives each item that has no asset the one that is known for its source.
    void fill(Scene& scene) const;

private:
    std::map<AssetSource, std::weak_ptr<const void>> assets_;
};

} // namespace raystack
