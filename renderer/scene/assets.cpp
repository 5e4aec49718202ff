#include "scene/assets.h"

#include "support/error.h"

#include <fmt/core.h>

#define XXH_STATIC_LINKING_ONLY // for a state that lives on the stack
#include <xxhash.h>

#include <filesystem>

namespace raystack {
namespace {

/// Hashes arrays with their lengths, so that the same bytes in another attribute hash differently.
template <class... Element>
std::string hash_of(const std::vector<Element>&... arrays) {
    XXH3_state_t state{};
    XXH3_128bits_reset(&state);
    const std::array<std::uint64_t, sizeof...(arrays)> lengths{arrays.size()...};
    XXH3_128bits_update(&state, lengths.data(), sizeof lengths);
    (XXH3_128bits_update(&state, arrays.data(), arrays.size() * sizeof(Element)), ...);
    const XXH128_hash_t hash = XXH3_128bits_digest(&state);
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

void require_one_each(std::size_t count, std::string_view attribute, std::size_t owners,
                      std::string_view owner) {
    if (count != 0 && count != owners)
        throw InputError(fmt::format("a mesh has {} {} for {} {}", count, attribute, owners, owner));
}

std::size_t bytes_per_texel(TexelFormat format) {
    switch (format) {
    case TexelFormat::Byte: return 4;
    case TexelFormat::Short: return 8;
    case TexelFormat::Float: return 16;
    }
    throw InputError("a texture has an unknown texel format");
}

} // namespace

MeshAsset share(MeshData mesh) {
    const std::size_t vertices = mesh.positions.size();
    require_one_each(mesh.normals.size(), "normals", vertices, "vertices");
    require_one_each(mesh.tangents.size(), "tangents", vertices, "vertices");
    for (const auto& uvs : mesh.uvs) require_one_each(uvs.size(), "UVs", vertices, "vertices");
    require_one_each(mesh.colors.size(), "colours", vertices, "vertices");
    require_one_each(mesh.slots.size(), "material slots", mesh.triangles.size(), "triangles");
    for (const auto& triangle : mesh.triangles)
        for (const std::uint32_t vertex : triangle)
            if (vertex >= vertices)
                throw InputError(
                    fmt::format("a triangle uses vertex {} of a mesh with {}", vertex, vertices));

    std::string hash = hash_of(mesh.positions, mesh.normals, mesh.tangents, mesh.uvs[0], mesh.uvs[1],
                               mesh.colors, mesh.triangles, mesh.slots);
    return std::make_shared<const Hashed<MeshData>>(Hashed<MeshData>{std::move(mesh), std::move(hash)});
}

TextureAsset share(TextureData texture) {
    const std::size_t texel = bytes_per_texel(texture.format);
    const std::size_t bytes = texture.texels.size();
    if (texture.width < 1 || texture.height < 1 || bytes % texel != 0 ||
        bytes / texel != static_cast<std::size_t>(texture.width) * texture.height)
        throw InputError(fmt::format("a {}x{} texture cannot be made of {} bytes at {} a texel",
                                     texture.width, texture.height, bytes, texel));

    const std::vector<int> layout{texture.width, texture.height, static_cast<int>(texture.format),
                                  texture.has_alpha ? 1 : 0};
    std::string hash = hash_of(layout, texture.texels);
    return std::make_shared<const Hashed<TextureData>>(
        Hashed<TextureData>{std::move(texture), std::move(hash)});
}

SourceAsset share(SourceData sources) {
    if (sources.files.empty()) throw InputError("a kernel has no source file");
    std::vector<std::string_view> texts;
    for (const auto& [path, text] : sources.files) {
        const std::filesystem::path file = path;
        if (!file.is_absolute() || file != file.lexically_normal() || !file.has_filename() ||
            path.find('\0') != std::string::npos)
            throw InputError("a kernel's source does not have a plain, absolute path", file);
        texts.insert(texts.end(), {path, text});
    }
    std::string hash = hash_of_texts(texts);
    return std::make_shared<const Hashed<SourceData>>(
        Hashed<SourceData>{std::move(sources), std::move(hash)});
}

std::string hash_of_texts(const std::vector<std::string_view>& texts) {
    std::vector<std::uint64_t> lengths;
    std::vector<char> letters;
    for (const std::string_view text : texts) {
        lengths.push_back(text.size());
        letters.insert(letters.end(), text.begin(), text.end());
    }
    return hash_of(lengths, letters);
}

} // namespace raystack
