#include "edit/relink.h"

#include <algorithm>
#include <deque>
#include <iterator>

namespace raystack {
namespace {

namespace fs = std::filesystem;

constexpr int most_entries = 50'000;

/// By file name, shallowest first.
std::multimap<fs::path, fs::path> files_below(const fs::path& top) {
    std::multimap<fs::path, fs::path> files;
    int entries = 0;
    for (std::deque<fs::path> folders{top}; !folders.empty(); folders.pop_front()) {
        std::error_code error;
        for (fs::directory_iterator entry(folders.front(), error), end; entry != end;
             entry.increment(error)) {
            if (++entries > most_entries) return files;
            if (entry->is_regular_file(error))
                files.emplace(entry->path().filename(), entry->path());
            else if (entry->is_directory(error) && !entry->is_symlink(error))
                folders.push_back(entry->path());
        }
    }
    return files;
}

/// How many names the two end in alike.
int likeness(fs::path a, fs::path b) {
    int count = 0;
    for (; a.has_filename() && a.filename() == b.filename(); ++count) {
        a = a.parent_path();
        b = b.parent_path();
    }
    return count;
}

} // namespace

Moves find_moves(const fs::path& lost, const fs::path& found, std::span<const fs::path> others) {
    Moves moves{{lost, found}};
    std::optional<std::multimap<fs::path, fs::path>> below;
    for (const fs::path& other : others) {
        if (other == lost) continue;
        const fs::path alongside =
            (found.parent_path() / other.lexically_relative(lost.parent_path())).lexically_normal();
        if (std::error_code ignored; fs::is_regular_file(alongside, ignored)) {
            moves[other] = alongside;
            continue;
        }
        if (!below) below = files_below(found.parent_path());
        const auto [first, last] = below->equal_range(other.filename());
        const auto best = std::ranges::max_element(
            first, last, {}, [&](const auto& namesake) { return likeness(namesake.second, other); });
        // A namesake of `lost` that is no more like `found` than `lost` was is another file.
        if (best != last && (best->second != found || likeness(found, other) > likeness(found, lost)))
            moves[other] = best->second;
    }
    return moves;
}

void relink(Scene& scene, const Moves& moves) {
    const auto follow = [&](fs::path& file) {
        if (const auto move = moves.find(file); move != moves.end()) file = move->second;
    };
    for (Mesh& mesh : scene.meshes) follow(mesh.file);
    for (Texture& texture : scene.textures) follow(texture.file);
    follow(scene.environment.file);
}

} // namespace raystack
