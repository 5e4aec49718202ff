#include "format/carried_scene.h"

#include "format/asset_paths.h"
#include "format/json_literal.h"
#include "format/png_text.h"
#include "format/scene_file.h"
#include "format/scene_limits.h"
#include "format/scene_text.h"
#include "scene/region.h"
#include "support/error.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace raystack {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view format_name = "raystack-screenshot";

/// Every path in the scene, empty ones too, in a fixed order.
auto asset_files(auto& scene) {
    std::vector files{&scene.environment.file, &scene.kernel.file};
    for (auto& texture : scene.textures) files.push_back(&texture.file);
    for (auto& mesh : scene.meshes) files.push_back(&mesh.file);
    return files;
}

/// `as_saved` is the same scene, read as if the PNG had never moved.
void look_back(Scene& scene, const Scene& as_saved) {
    const std::vector<fs::path*> here = asset_files(scene);
    const std::vector<const fs::path*> there = asset_files(as_saved);
    for (std::size_t i = 0; i < here.size(); ++i)
        if (std::error_code ignored; !fs::exists(*here[i], ignored)) *here[i] = *there[i];
}

[[noreturn]] void damaged(std::string_view how) {
    throw InputError(fmt::format("the scene in this PNG is damaged: {}", how));
}

const std::string& text_at(const JsonValue& object, std::string_view key) {
    const JsonValue* value = object.find(key);
    if (!value || value->kind != JsonValue::Kind::String) damaged(fmt::format(R"("{}" must be text)", key));
    return value->text;
}

int whole_number(const JsonValue* json, std::string_view key, int least) {
    const std::optional<ParameterValue> value = json ? to_value(*json, ValueType::Integer) : std::nullopt;
    const std::int64_t number = value ? std::get<std::int64_t>(*value) : -1;
    if (number < least || number > std::numeric_limits<int>::max())
        damaged(fmt::format(R"("{}" is missing or out of range)", key));
    return static_cast<int>(number);
}

JsonValue parse_envelope(const std::string& text) {
    if (!is_plain_json(text)) damaged("it is not JSON");
    JsonValue root = parse_json(text, {});
    if (text_at(root, "format") != format_name) damaged(fmt::format(R"("format" must be "{}")", format_name));
    if (const int version = whole_number(root.find("version"), "version", 1); version > carried_scene_version)
        throw InputError(fmt::format("this screenshot has format version {}, and this RayStack reads up to "
                                     "version {}; open it with a newer RayStack",
                                     version, carried_scene_version));
    return root;
}

std::optional<Pixel> pixel_in(const JsonValue& root) {
    const JsonValue* pixel = root.find("pixel");
    if (!pixel) return std::nullopt;
    if (pixel->children.size() != 2) damaged(R"("pixel" must be two whole numbers)");
    return Pixel{whole_number(&pixel->children.front(), "pixel", 0),
                 whole_number(&pixel->children.back(), "pixel", 0)};
}

} // namespace

std::string format_carried_scene(const CarriedScene& carried, const fs::path& png) {
    nlohmann::ordered_json root{{"format", format_name}, {"version", carried_scene_version}};
    if (carried.pixel) root["pixel"] = {carried.pixel->x, carried.pixel->y};
    if (std::ranges::any_of(asset_files(carried.scene), [](const fs::path* file) { return !file->empty(); }))
        root["folder"] = AssetPaths(png).to_absolute(".").string();
    root["scene"] = encode_scene_file(png, carried.scene);
    std::string text = root.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
    scene_limit.check(text.size(), png);
    return text;
}

CarriedScene read_carried_scene(const fs::path& png) {
    return decode_carried_scene(screenshot_limit.read(png), png);
}

CarriedScene decode_carried_scene(std::string_view bytes, const fs::path& png) try {
    const std::optional<std::string> text = find_png_text(bytes, carried_scene_keyword, scene_limit);
    if (!text)
        throw InputError("this PNG carries no scene: the editor did not save it, saved it without one, or "
                         "another program has dropped it");
    const JsonValue root = parse_envelope(*text);
    const std::string& scene_text = text_at(root, "scene");
    Scene scene = parse_scene(scene_text, png);
    if (root.find("folder")) {
        const std::string& folder = text_at(root, "folder");
        if (folder.size() > longest_path) damaged(R"("folder" is too long for a path)");
        look_back(scene, parse_scene(scene_text, folder / png.filename()));
    }
    const std::optional<Pixel> pixel = matching_pixel(pixel_in(root), scene.settings, scene.settings);
    return {std::move(scene), pixel};
} catch (const InputError& error) {
    // A line of the text would be no use to someone who has only the picture.
    throw InputError(error.line() ? "cannot read the scene in this PNG: " + error.cause() : error.cause(),
                     png);
}

std::optional<Pixel> matching_pixel(std::optional<Pixel> pixel, const Settings& from, const Settings& to) {
    if (!pixel) return std::nullopt;
    const double scale = static_cast<double>(to.height) / from.height; // a camera keeps its vertical extent
    const double x = std::floor((pixel->x + 0.5 - from.width / 2.0) * scale + to.width / 2.0);
    const double y = std::floor((pixel->y + 0.5) * scale);
    const Rect region = region_of(to);
    if (x < region.x || x >= region.x + region.width || y < region.y || y >= region.y + region.height)
        return std::nullopt;
    return Pixel{static_cast<int>(x), static_cast<int>(y)};
}

} // namespace raystack
