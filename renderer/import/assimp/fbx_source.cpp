#include "import/assimp/source.h"

#include "import/model_builder.h"
#include "import/text.h"

#include <algorithm>

namespace raystack::assimp {
namespace {

// A property is its name, three more strings and its value. Each function is given what follows the name.

bool is_one_in_text(std::string_view rest) {
    const std::string_view line = take_line(rest);
    return trimmed(line.substr(line.rfind(',') + 1)) == "1";
}

/// A string is 'S', a little-endian 32-bit length and the text; these are all short. An integer is 'I'.
bool is_one_in_binary(std::string_view rest) {
    constexpr std::size_t prefix = 5;
    for (int skipped = 0; skipped < 3; ++skipped) {
        if (rest.size() < prefix || rest[0] != 'S') return false;
        rest.remove_prefix(std::min(rest.size(), prefix + static_cast<unsigned char>(rest[1])));
    }
    return rest.starts_with(std::string_view("I\1\0\0\0", prefix));
}

/// Assimp does not read the projection.
bool has_orthographic_camera(std::string_view bytes, bool binary) {
    constexpr std::string_view name = "CameraProjectionType";
    for (std::size_t at = bytes.find(name); at != std::string_view::npos; at = bytes.find(name)) {
        bytes.remove_prefix(at + name.size());
        if (binary ? is_one_in_binary(bytes) : is_one_in_text(bytes)) return true;
    }
    return false;
}

} // namespace

Source prepare_fbx(std::string bytes, ModelBuilder& builder) {
    const bool binary = bytes.starts_with("Kaydara FBX Binary");
    if (!binary) bytes = to_utf8(std::move(bytes));
    if (has_orthographic_camera(bytes, binary))
        builder.warn("an orthographic camera is imported as a perspective one");
    return {.format = AssimpFormat::Fbx, .bytes = std::move(bytes)};
}

} // namespace raystack::assimp
