#include "image/texture_file.h"

#include "image/exr.h"
#include "image/pfm.h"
#include "image/texels.h"
#include "support/error.h"
#include "support/file.h"

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <memory>

namespace raystack {
namespace {

/// Feeds stb_image, and notes a read past the end: for several formats it would pad with zeros unasked.
struct Source {
    std::string_view rest;
    bool overrun = false;
    bool pad_with_ones = false; ///< in a Radiance file zeros are runs of no length, which never end a row

    static int read(void* self, char* out, int size) {
        auto& source = *static_cast<Source*>(self);
        source.overrun |= source.rest.empty() && size > 0;
        if (source.overrun && source.pad_with_ones) {
            std::fill_n(out, size, '\1');
            return size;
        }
        const std::size_t count = source.rest.copy(out, size);
        source.rest.remove_prefix(count);
        return static_cast<int>(count);
    }
    static void skip(void* self, int count) {
        auto& source = *static_cast<Source*>(self);
        source.rest.remove_prefix(std::min<std::size_t>(count, source.rest.size()));
    }
    static int at_end(void* self) { return static_cast<Source*>(self)->rest.empty() ? 1 : 0; }
};

/// stb_image gives no size for a PNG past its own limit.
void require_png_size(std::string_view bytes) {
    if (!bytes.starts_with("\x89PNG") || bytes.size() < 24 || bytes.substr(12, 4) != "IHDR") return;
    std::array<std::int64_t, 2> size{};
    for (std::size_t i = 0; i < 8; ++i)
        size[i / 4] = size[i / 4] << 8 | static_cast<std::uint8_t>(bytes[16 + i]);
    require_texture_size(size[0], size[1]);
}

/// stb_image would fill the whole image before it is seen that the data ran out. Deflate and LZW pack up
/// to 8,256 pixels into a byte, and of the other codings JPEG the most, with 512.
void require_enough_data(std::string_view bytes, std::int64_t width, std::int64_t height) {
    const std::int64_t densest = bytes.starts_with("\x89PNG") || bytes.starts_with("GIF") ? 8256 : 512;
    if (width * height > densest * std::ssize(bytes))
        throw InputError(fmt::format("the image is truncated: {} bytes cannot hold {}x{} pixels",
                                     bytes.size(), width, height));
}

/// stb_image counts bytes in an int, and with alpha a sky of 16384x8192 would be one too many.
TextureData with_opaque_alpha(const void* colors, int width, int height) {
    TextureData texture = blank_texture(width, height, TexelFormat::Float, false);
    Vec4 texel{0, 0, 0, 1};
    for (std::size_t i = 0; i < texture.texels.size() / sizeof texel; ++i) {
        std::memcpy(&texel, static_cast<const char*>(colors) + i * sizeof(Color), sizeof(Color));
        std::memcpy(&texture.texels[i * sizeof texel], &texel, sizeof texel);
    }
    return texture;
}

TextureData decode_with_stb(std::string_view bytes) {
    require_png_size(bytes);
    if (bytes.size() > INT_MAX) throw InputError("the image file is larger than 2 GiB");
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0)
        throw InputError("not a readable PNG, JPEG, TGA, BMP, HDR, EXR or PFM image");
    require_texture_size(width, std::abs(std::int64_t{height})); // negative for a top-down BMP
    require_enough_data(bytes, width, std::abs(std::int64_t{height}));

    const stbi_io_callbacks callbacks{Source::read, Source::skip, Source::at_end};
    Source source{bytes};
    std::unique_ptr<void, decltype(&stbi_image_free)> texels(nullptr, stbi_image_free);
    TexelFormat format = TexelFormat::Byte;
    if (stbi_is_hdr_from_memory(data, size) != 0) {
        format = TexelFormat::Float;
        source.pad_with_ones = true;
        texels.reset(stbi_loadf_from_callbacks(&callbacks, &source, &width, &height, &channels, 3));
    } else if (stbi_is_16_bit_from_memory(data, size) != 0) {
        format = TexelFormat::Short;
        texels.reset(stbi_load_16_from_callbacks(&callbacks, &source, &width, &height, &channels, 4));
    } else {
        texels.reset(stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 4));
    }
    if (source.overrun) throw InputError("the image is truncated");
    if (!texels) {
        const char* reason = stbi_failure_reason();
        throw InputError(std::string("cannot decode the image: ") + (reason != nullptr ? reason : "damaged"));
    }

    if (format == TexelFormat::Float) return with_opaque_alpha(texels.get(), width, height);
    TextureData texture = blank_texture(width, height, format, channels == 2 || channels == 4);
    std::memcpy(texture.texels.data(), texels.get(), texture.texels.size());
    return texture;
}

} // namespace

TextureData decode_texture(std::string_view bytes, const std::filesystem::path& origin) try {
    if (bytes.empty()) throw InputError("the image is empty");
    if (is_exr(bytes)) return decode_exr(bytes);
    if (is_pfm(bytes)) return decode_pfm(bytes);
    return decode_with_stb(bytes);
} catch (const InputError& error) {
    throw InputError(error.cause(), origin);
} catch (const std::bad_alloc&) {
    throw InputError("there is not enough memory for the image", origin);
}

TextureData load_texture(const std::filesystem::path& path) {
    return decode_texture(read_file(path), path);
}

} // namespace raystack
