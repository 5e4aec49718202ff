#include "format/asset_paths.h"

#include <algorithm>
#include <system_error>

namespace raystack {
namespace {

namespace fs = std::filesystem;

/// With its links followed, as far as they can be.
fs::path resolved(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(path, error);
    return error ? path : real;
}

/// Unlike `lexically_normal`, this knows that ".." after a link leaves the link's target.
fs::path without_dots(const fs::path& path) {
    fs::path result;
    for (const fs::path& part : path) {
        std::error_code ignored;
        if (part == "..")
            result = (fs::is_symlink(result, ignored) ? resolved(result) : result).parent_path();
        else if (part != "." && !part.empty())
            result /= part;
    }
    return result;
}

auto climbs(const fs::path& path) {
    return std::count(path.begin(), path.end(), fs::path(".."));
}

} // namespace

AssetPaths::AssetPaths(const fs::path& scene_file)
    : folder_(resolved(fs::absolute(scene_file)).parent_path()) {}

fs::path AssetPaths::to_absolute(std::string written) const {
    std::ranges::replace(written, '\\', '/');
    return written.empty() ? fs::path() : without_dots(folder_ / written);
}

const std::string& AssetPaths::to_relative(const fs::path& asset) {
    const auto [entry, is_new] = relative_.try_emplace(asset);
    if (!is_new || asset.empty()) return entry->second;

    const fs::path whole = without_dots(fs::absolute(asset));
    fs::path best = whole.lexically_relative(folder_);
    fs::path head;
    for (const fs::path& part : whole.parent_path()) {
        head /= part;
        fs::path route = (resolved(head) / whole.lexically_relative(head)).lexically_relative(folder_);
        if (climbs(route) < climbs(best)) best = std::move(route);
    }
    return entry->second = best.generic_string();
}

} // namespace raystack
