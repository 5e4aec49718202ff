#include "files/file_role.h"

#include "support/file.h"

#include <array>

namespace raystack::gui {
namespace {

struct Entry {
    std::string_view extension;
    FileRole role;
};

constexpr auto entries = std::to_array<Entry>({
    {".rscene", FileRole::Scene},
    {".gltf", FileRole::Model},
    {".glb", FileRole::Model},
    {".obj", FileRole::Model},
    {".fbx", FileRole::Model},
    {".ply", FileRole::Model},
    {".stl", FileRole::Model},
    {".dae", FileRole::Model},
    {".rcapture", FileRole::Capture},
    {".png", FileRole::Screenshot},
    {".exr", FileRole::Sky},
    {".hdr", FileRole::Sky},
});

} // namespace

FileRole role_of(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    for (const Entry& entry : entries)
        if (entry.extension == extension) return entry.role;
    return FileRole::Unknown;
}

std::vector<std::string_view> extensions_of(FileRole role) {
    std::vector<std::string_view> extensions;
    for (const Entry& entry : entries)
        if (entry.role == role) extensions.push_back(entry.extension);
    return extensions;
}

} // namespace raystack::gui
