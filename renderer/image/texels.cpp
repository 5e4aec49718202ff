#include "image/texels.h"

#include "scene/limits.h"
#include "support/error.h"

#include <fmt/core.h>

namespace raystack {

void require_texture_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) throw InputError("the image has no pixels");
    if (width > limits::texture_side || height > limits::texture_side ||
        width * height > limits::texture_pixels)
        throw InputError(fmt::format("the image is {}x{}, past the limit of {} a side and {} pixels", width,
                                     height, limits::texture_side, limits::texture_pixels));
}

TextureData blank_texture(std::int64_t width, std::int64_t height, TexelFormat format, bool has_alpha) {
    require_texture_size(width, height);
    const int texel_size = format == TexelFormat::Byte ? 4 : (format == TexelFormat::Short ? 8 : 16);
    return {.width = static_cast<int>(width),
            .height = static_cast<int>(height),
            .format = format,
            .has_alpha = has_alpha,
            .texels = std::vector<std::uint8_t>(width * height * texel_size)};
}

} // namespace raystack
