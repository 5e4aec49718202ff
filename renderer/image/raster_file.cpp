#include "image/raster_file.h"

#include "image/pfm.h"
#include "image/ppm.h"
#include "image/texture_file.h"
#include "support/error.h"
#include "support/srgb.h"

#include <cstring>
#include <limits>

namespace raystack {
namespace {

template <class Sample>
Raster raster_from(const TextureData& texture) {
    Raster raster{texture.width, texture.height, std::is_integral_v<Sample>};
    raster.pixels.resize(static_cast<std::size_t>(texture.width) * texture.height);
    const std::uint8_t* source = texture.texels.data();
    for (std::array<float, 4>& pixel : raster.pixels) {
        for (float& channel : pixel) {
            Sample sample{};
            std::memcpy(&sample, source, sizeof sample);
            source += sizeof sample;
            channel = sample;
            if constexpr (std::is_integral_v<Sample>) channel /= std::numeric_limits<Sample>::max();
        }
    }
    return raster;
}

/// Takes the image off the front of `rest`, if one starts there.
std::optional<Raster> take_image(std::string_view& rest, std::string& chatter) {
    if (is_ppm(rest)) return take_ppm(rest, &chatter);
    const bool png = rest.starts_with("\x89PNG");
    if (!png && !is_pfm(rest)) return {};
    Raster raster = decode_raster(rest, {});
    std::size_t size = 0;
    if (png) {
        size = std::min(rest.rfind("IEND"), rest.size()) + 8;
    } else {
        for (int line = 0; line < 3; ++line) size = rest.find('\n', size) + 1;
        size += raster.pixels.size() * sizeof(float) * (rest[1] == 'F' ? 3 : 1);
    }
    rest.remove_prefix(std::min(size, rest.size()));
    return raster;
}

} // namespace

Raster decode_raster(std::string_view bytes, const std::filesystem::path& origin) {
    try {
        if (is_ppm(bytes)) return take_ppm(bytes);
    } catch (const InputError& error) {
        throw InputError(error.cause(), origin);
    }
    const TextureData texture = decode_texture(bytes, origin);
    if (texture.format == TexelFormat::Byte) return raster_from<std::uint8_t>(texture);
    return texture.format == TexelFormat::Short ? raster_from<std::uint16_t>(texture)
                                                : raster_from<float>(texture);
}

Raster to_linear(Raster raster) {
    if (!raster.coded) return raster;
    for (std::array<float, 4>& pixel : raster.pixels)
        for (std::size_t channel = 0; channel < 3; ++channel) pixel[channel] = srgb_to_linear(pixel[channel]);
    raster.coded = false;
    return raster;
}

std::optional<PrintedImage> find_printed_image(std::string_view output) {
    int attempts = 16; // each may read to the end
    for (std::size_t start = 0; start < output.size() && attempts > 0;
         start = std::min(output.find('\n', start), output.size()) + 1) {
        std::string_view rest = output.substr(start);
        std::string chatter;
        try {
            if (std::optional<Raster> raster = take_image(rest, chatter))
                return PrintedImage{std::move(*raster),
                                    std::string(output.substr(0, start)).append(chatter).append(rest)};
        } catch (const InputError&) { // text that only looks like a header
            --attempts;
        }
    }
    return {};
}

} // namespace raystack
