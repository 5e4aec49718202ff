#include "compile/texels.h"

#include "support/srgb.h"

#include <cstring>

namespace raystack {
namespace {

std::vector<float> make_table(int largest) {
    std::vector<float> table(largest + 1);
    for (int code = 0; code <= largest; ++code)
        table[code] = srgb_to_linear(static_cast<double>(code) / largest);
    return table;
}

template <class Channel, class Convert>
std::vector<Vec4> convert_all(const TextureData& image, Convert convert) {
    std::array<Channel, 4> texel{};
    std::vector<Vec4> texels(image.texels.size() / sizeof texel);
    for (std::size_t i = 0; i < texels.size(); ++i) {
        std::memcpy(texel.data(), &image.texels[i * sizeof texel], sizeof texel);
        texels[i] = convert(texel);
    }
    return texels;
}

float mended(float value) {
    return value > 0 ? (is_finite(value) ? value : 65504) : 0;
}

} // namespace

const std::vector<float>& srgb_table(TexelFormat format) {
    static const std::vector<float> bytes = make_table(0xff);
    if (format == TexelFormat::Byte) return bytes;
    static const std::vector<float> shorts = make_table(0xffff);
    return shorts;
}

std::vector<Vec4> linear_texels(const TextureData& image) {
    if (image.format == TexelFormat::Float) {
        return convert_all<float>(image, [](const auto& texel) {
            return Vec4{mended(texel[0]), mended(texel[1]), mended(texel[2]), mended(texel[3])};
        });
    }
    const std::vector<float>& table = srgb_table(image.format);
    const auto decode = [&](const auto& texel) {
        const float alpha = static_cast<float>(texel[3]) / static_cast<float>(table.size() - 1);
        return Vec4{table[texel[0]], table[texel[1]], table[texel[2]], alpha};
    };
    return image.format == TexelFormat::Byte ? convert_all<std::uint8_t>(image, decode)
                                             : convert_all<std::uint16_t>(image, decode);
}

} // namespace raystack
