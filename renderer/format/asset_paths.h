#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace raystack {

/// Converts between the absolute asset paths of a scene and the relative ones of its file. Those start
/// from the folder that really holds the file, so it opens the same through any symbolic link.
class AssetPaths {
public:
    explicit AssetPaths(const std::filesystem::path& scene_file);

    /// Takes backslashes for slashes. An empty path stays empty, in both directions.
    std::filesystem::path to_absolute(std::string written) const;

    /// The way to the asset that climbs the fewest folders, and follows the fewest links to do so.
    const std::string& to_relative(const std::filesystem::path& asset);

private:
    std::filesystem::path folder_;
    std::map<std::filesystem::path, std::string> relative_; ///< a model's many meshes share one path
};

} // namespace raystack
