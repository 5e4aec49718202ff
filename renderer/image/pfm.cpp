#include "image/pfm.h"

#include "image/texels.h"
#include "support/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <sstream>

namespace raystack {
namespace {

static_assert(std::endian::native == std::endian::little);

float read_float(const char* source, bool big_endian) {
    std::array<char, sizeof(float)> bytes{};
    std::memcpy(bytes.data(), source, bytes.size());
    if (big_endian) std::ranges::reverse(bytes);
    return std::bit_cast<float>(bytes);
}

} // namespace

bool is_pfm(std::string_view bytes) {
    return bytes.starts_with("PF") || bytes.starts_with("Pf");
}

TextureData decode_pfm(std::string_view bytes) {
    std::istringstream header{std::string(bytes.substr(0, 256))};
    header.imbue(std::locale::classic());
    std::string magic;
    std::int64_t width = 0;
    std::int64_t height = 0;
    double byte_order = 0; // only its sign has an agreed meaning
    header >> magic >> width >> height >> byte_order;
    if (header.get() == '\r' && header.peek() == '\n') header.get();
    if (!header || byte_order == 0) throw InputError("the PFM header is damaged");
    require_texture_size(width, height);

    const std::size_t channels = magic == "PF" ? 3 : 1;
    const std::string_view body = bytes.substr(header.tellg());
    if (body.size() < width * height * channels * sizeof(float)) throw InputError("the image is truncated");

    TextureData texture = blank_texture(width, height, TexelFormat::Float, false);
    const char* source = body.data();
    for (std::int64_t y = height - 1; y >= 0; --y) {
        for (std::int64_t x = 0; x < width; ++x, source += channels * sizeof(float)) {
            std::array<float, 4> texel{0, 0, 0, 1};
            for (std::size_t channel = 0; channel < 3; ++channel)
                texel[channel] = read_float(source + channel % channels * sizeof(float), byte_order > 0);
            std::memcpy(&texture.texels[(y * width + x) * sizeof texel], texel.data(), sizeof texel);
        }
    }
    return texture;
}

std::string encode_pfm(const Image& image) {
    std::string bytes = fmt::format("PF\n{} {}\n-1.0\n", image.width, image.height);
    const std::size_t width = image.width;
    bytes.reserve(bytes.size() + image.pixels.size() * sizeof(Color));
    for (int y = image.height - 1; y >= 0; --y)
        bytes.append(reinterpret_cast<const char*>(&image.pixels[y * width]), width * sizeof(Color));
    return bytes;
}

} // namespace raystack
