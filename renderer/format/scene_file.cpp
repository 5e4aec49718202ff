#include "format/scene_file.h"

#include "format/scene_limits.h"
#include "format/scene_text.h"
#include "scene/validate.h"
#include "support/file.h"

namespace raystack {

Scene read_scene_file(const std::filesystem::path& path) {
    return parse_scene(scene_limit.read(path), path);
}

std::string encode_scene_file(const std::filesystem::path& path, const Scene& scene) try {
    validate(scene);
    std::string text = format_scene(scene, path);
    // Never replace a file by one that would not open, as when a mesh exists only in memory.
    parse_scene(text, path);
    return text;
} catch (const InputError& error) {
    throw InputError("cannot write: " + error.cause(), path);
}

void write_scene_file(const std::filesystem::path& path, const Scene& scene) {
    write_file(path, encode_scene_file(path, scene));
}

} // namespace raystack
