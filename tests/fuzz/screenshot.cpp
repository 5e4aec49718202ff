// The scene in a PNG. Layers: F, a file; C, a chunk's type and data; Z, the text of a zTXt; S, the scene in
// that.
#include "fuzz/targets.h"

#include "capture/bytes.h"
#include "format/carried_scene.h"
#include "format/png_text.h"
#include "format/scene_limits.h"
#include "support/error.h"
#include "support/file.h"

#include <nlohmann/json.hpp>
#include <zlib.h>

namespace raystack::fuzz {
namespace {

const Bytef* zlib_bytes(std::string_view bytes) {
    return reinterpret_cast<const Bytef*>(bytes.data());
}

std::string deflated(std::string_view text) {
    uLongf size = compressBound(text.size());
    std::string bytes(size, '\0');
    compress2(reinterpret_cast<Bytef*>(bytes.data()), &size, zlib_bytes(text), text.size(), Z_BEST_SPEED);
    return bytes.substr(0, size);
}

std::string png_around(std::string_view chunk) {
    std::string png = "\x89PNG\r\n\x1a\n";
    for (const std::string_view part : {chunk, std::string_view("IEND")}) {
        capture_bytes::put(png, __builtin_bswap32(static_cast<std::uint32_t>(part.size() - 4)));
        png += part;
        capture_bytes::put(
            png, __builtin_bswap32(static_cast<std::uint32_t>(crc32_z(0, zlib_bytes(part), part.size()))));
    }
    return png;
}

/// `flags` zero bytes follow the keyword.
std::string chunk_head(const char* type, std::size_t flags) {
    return type + std::string(carried_scene_keyword) + std::string(1 + flags, '\0');
}

std::string png_of(char layer, std::string_view body) {
    if (layer == 'C') return png_around(body);
    if (layer == 'Z') return png_around(chunk_head("zTXt", 1) + deflated(body));
    if (layer != 'S') return std::string(body);
    const nlohmann::json root{{"format", "raystack-screenshot"},
                              {"version", 1},
                              {"pixel", {3, 2}},
                              {"folder", "/example/old"},
                              {"scene", body}};
    return png_around(chunk_head("tEXt", 0) +
                      root.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace));
}

bool run_screenshot(std::string_view input) {
    constexpr const char* file = "/example/fuzzed.png";
    if (input.empty()) return false;
    CarriedScene carried;
    try {
        carried = decode_carried_scene(png_of(input[0], input.substr(1)), file);
    } catch (const InputError& error) {
        insist(error.file() == file, "a refusal does not name the file");
        return false;
    }
    const Settings& settings = carried.scene.settings;
    insist(!carried.pixel || (carried.pixel->x < settings.width && carried.pixel->y < settings.height),
           "the pixel is outside the image");
    return true;
}

Seeds screenshot_seeds(const std::filesystem::path& checkout) {
    const std::filesystem::path fixtures = checkout / "tests/renderer/format/fixtures";
    const std::string png = read_file(fixtures / "version-1.png");
    const std::string text = find_png_text(png, carried_scene_keyword, scene_limit).value();
    return {"F" + png,
            "Z" + text,
            "C" + chunk_head("tEXt", 0) + text,
            "C" + chunk_head("zTXt", 1) + deflated(text),
            "C" + chunk_head("iTXt", 4) + text,
            "C" + chunk_head("iTXt", 0) + std::string("\1\0en\0\0", 6) + deflated(text),
            "S" + read_file(fixtures / "version-1.rscene")};
}

} // namespace

const Target screenshot_target{"screenshot", run_screenshot, screenshot_seeds};

} // namespace raystack::fuzz
