#include "format/packed_scene.h"

#include "capture/bytes.h"
#include "format/scene_text.h"
#include "scene/parameters.h"
#include "support/error.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack {
namespace {

using namespace capture_bytes;

constexpr std::uint32_t packed_version = 1;
/// Paths are written from here, so that they read the same wherever the capture goes.
constexpr const char* nominal_file = "/packed.rscene";

static_assert(sizeof(Vec2) == 8 && sizeof(Vec3) == 12 && sizeof(Vec4) == 16);

struct TextureHead {
    std::int32_t width, height;
    TexelFormat format;
    std::uint32_t has_alpha;
};

void for_each_attribute(auto& mesh, auto visit) {
    visit(mesh.positions);
    visit(mesh.normals);
    visit(mesh.tangents);
    visit(mesh.uvs[0]);
    visit(mesh.uvs[1]);
    visit(mesh.colors);
    visit(mesh.triangles);
    visit(mesh.slots);
}

void put_data(std::string& bytes, const MeshData& mesh) {
    for_each_attribute(mesh, [&](const auto& list) { put_list(bytes, list); });
}

void put_data(std::string& bytes, const TextureData& texture) {
    put(bytes, TextureHead{texture.width, texture.height, texture.format, texture.has_alpha ? 1U : 0U});
    put_list(bytes, texture.texels);
}

void take_data(std::string_view& bytes, MeshAsset& asset) {
    MeshData mesh;
    for_each_attribute(mesh, [&]<class List>(List& list) { list = take_list<List>(bytes); });
    // The renderer makes a table as long as the highest slot.
    for (const std::uint32_t slot : mesh.slots)
        require(slot < std::max<std::size_t>(mesh.slots.size(), 1 << 16));
    asset = share(std::move(mesh));
}

void take_data(std::string_view& bytes, TextureAsset& asset) {
    const auto head = take<TextureHead>(bytes);
    require(head.format <= TexelFormat::Float);
    asset = share(TextureData{head.width, head.height, head.format, head.has_alpha != 0,
                              take_list<std::vector<std::uint8_t>>(bytes)});
}

void put_sources(std::string& bytes, const SourceData& sources) {
    put(bytes, static_cast<std::uint32_t>(sources.files.size()));
    for (const auto& [path, text] : sources.files) {
        put_list(bytes, path);
        put_list(bytes, text);
    }
}

SourceAsset take_sources(std::string_view& bytes) {
    SourceData sources;
    for (auto left = take<std::uint32_t>(bytes); left > 0; --left)
        sources.files.push_back({take_list<std::string>(bytes), take_list<std::string>(bytes)});
    return share(std::move(sources));
}

/// Each item has a number: 0 for no asset, or else its place among those of its kind, from 1. An asset's data
/// follows its first number.
template <class Asset>
void put_asset(std::string& bytes, const Asset& asset, std::map<std::string, std::uint32_t>& numbers) {
    if (!asset) return put(bytes, std::uint32_t{0});
    const auto [entry, is_new] = numbers.emplace(asset->hash, numbers.size() + 1);
    put(bytes, entry->second);
    if (is_new) put_data(bytes, asset->data);
}

template <class Asset>
Asset take_asset(std::string_view& bytes, std::vector<Asset>& known) {
    const auto number = take<std::uint32_t>(bytes);
    require(number <= known.size() + 1);
    if (number > known.size()) take_data(bytes, known.emplace_back());
    return number == 0 ? nullptr : known[number - 1];
}

Scene take_scene(std::string_view bytes) {
    if (const auto version = take<std::uint32_t>(bytes); version > packed_version)
        throw InputError(fmt::format("it is of version {}, and this RayStack reads up to version {}", version,
                                     packed_version));
    Scene scene = parse_scene(take_list<std::string>(bytes), nominal_file);
    std::vector<MeshAsset> meshes;
    std::vector<TextureAsset> images;
    for (Mesh& mesh : scene.meshes) mesh.asset = take_asset(bytes, meshes);
    for (Texture& texture : scene.textures) texture.asset = take_asset(bytes, images);
    scene.environment.asset = take_asset(bytes, images);
    if (!bytes.empty()) scene.kernel.asset = take_sources(bytes);
    require(bytes.empty());
    return scene;
}

} // namespace

std::string pack_scene(const Scene& scene) try {
    const std::string text = format_scene(scene, nominal_file);
    parse_scene(text, nominal_file);
    std::string bytes;
    put(bytes, packed_version);
    put_list(bytes, text);
    std::map<std::string, std::uint32_t> meshes, images;
    for (const Mesh& mesh : scene.meshes) put_asset(bytes, mesh.asset, meshes);
    for (const Texture& texture : scene.textures) put_asset(bytes, texture.asset, images);
    put_asset(bytes, scene.environment.asset, images);
    if (scene.kernel.asset) put_sources(bytes, scene.kernel.asset->data);
    return bytes;
} catch (const InputError& error) {
    throw InputError("cannot pack the scene: " + error.cause());
}

Scene unpack_scene(const Capture& capture, const std::filesystem::path& origin) {
    if (capture.packed_scene.empty())
        throw InputError("this capture holds no scene; raystack trace --pack saves one with it", origin);
    try {
        return take_scene(capture.packed_scene);
    } catch (const Damage&) {
        throw InputError("the capture's scene is truncated or damaged", origin);
    } catch (const InputError& error) {
        throw InputError("cannot read the capture's scene: " + error.cause(), origin);
    }
}

SavedImage to_saved_image(const Image& film, int samples, float exposure, ToneMap tone_map) {
    const auto name = parameter<Settings>("tone_map").get(Settings{.tone_map = tone_map});
    SavedImage image{film.width, film.height, samples, exposure, std::get<std::string>(name)};
    image.pixels.reserve(film.pixels.size());
    for (const Color color : film.pixels) image.pixels.push_back({color.x, color.y, color.z});
    return image;
}

Image to_image(int width, int height, const std::vector<Float3>& pixels) {
    Image image{width, height};
    image.pixels.reserve(pixels.size());
    for (const auto& [red, green, blue] : pixels) image.pixels.push_back({red, green, blue});
    return image;
}

ToneMap tone_map_of(const SavedImage& image) {
    Settings settings{.tone_map = ToneMap::None};
    const Parameter<Settings>& declared = parameter<Settings>("tone_map");
    if (!declared.objection(image.tone_map)) declared.assign(settings, image.tone_map);
    return settings.tone_map;
}

} // namespace raystack
