#include "image/texture_file.h"

#include "image/exr.h"
#include "image/pfm.h"
#include "image/texels.h"
#include "support/error.h"
#include "support/file.h"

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

TextureData decode_with_stb(std::string_view bytes) {
    if (bytes.size() > INT_MAX) throw InputError("the image file is larger than 2 GiB");
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0)
        throw InputError("not a readable PNG, JPEG, TGA, BMP, HDR, EXR or PFM image");
    require_texture_size(width, std::abs(std::int64_t{height})); // negative for a top-down BMP

    const stbi_io_callbacks callbacks{Source::read, Source::skip, Source::at_end};
    Source source{bytes};
    std::unique_ptr<void, decltype(&stbi_image_free)> texels(nullptr, stbi_image_free);
    TexelFormat format = TexelFormat::Byte;
    if (stbi_is_hdr_from_memory(data, size) != 0) {
        format = TexelFormat::Float;
        source.pad_with_ones = true;
        texels.reset(stbi_loadf_from_callbacks(&callbacks, &source, &width, &height, &channels, 4));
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
}

TextureData load_texture(const std::filesystem::path& path) {
    return decode_texture(read_file(path), path);
}

} // namespace raystack
