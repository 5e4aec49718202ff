#include "capture/published.h"

#include "capture/bytes.h"
#include "support/srgb.h"

#include <raystack/probe/host/chunks.h>

#include <algorithm>

namespace raystack {
namespace {

using namespace capture_bytes;

float take_channel(std::string_view& chunk, std::uint32_t size) {
    static const std::array<float, 256> linear = [] {
        std::array<float, 256> table{};
        for (int code = 0; code < 256; ++code) table[code] = srgb_to_linear(code / 255.0);
        return table;
    }();
    if (size == 1) return linear[take<std::uint8_t>(chunk)];
    return size == 4 ? take<float>(chunk) : static_cast<float>(take<double>(chunk));
}

} // namespace

PublishedImage read_image(std::string_view chunk) {
    const auto head = take<probe::ImageHead>(chunk);
    PublishedImage image{take_text(chunk)};
    image.site = {image.name, take_text(chunk), head.line};
    require(std::max(head.width, head.height) <= 1U << 16 && head.channels >= 1 && head.channels <= 4);
    require(head.channel_size == 1 || head.channel_size == 4 || head.channel_size == 8);
    require(chunk.size() == std::size_t{head.width} * head.height * head.channels * head.channel_size);
    image.width = static_cast<int>(head.width);
    image.height = static_cast<int>(head.height);
    image.bottom_first = head.bottom_first != 0;
    image.pixels.resize(std::size_t{head.width} * head.height);
    for (std::size_t row = 0; row < head.height; ++row) {
        const std::size_t y = image.bottom_first ? head.height - 1 - row : row;
        for (std::size_t x = 0; x < head.width; ++x) {
            std::array<float, 4> channels{};
            for (std::uint32_t i = 0; i < head.channels; ++i)
                channels[i] = canonical(take_channel(chunk, head.channel_size) * head.scale);
            if (head.channels == 1) channels.fill(channels[0]);
            image.pixels[y * head.width + x] = {channels[0], channels[1], channels[2]};
        }
    }
    return image;
}

TrackedOutput read_output(std::string_view chunk) {
    const auto head = take<probe::OutputHead>(chunk);
    require(head.type <= static_cast<U32>(ScalarType::Word) && head.scalar_size >= 1 &&
            head.scalar_size <= 8);
    require(head.components >= 1 && head.element_size >= 1);
    TrackedOutput output{take_text(chunk), static_cast<ScalarType>(head.type), head.components};
    const std::uint64_t sign =
        output.type == ScalarType::Int ? std::uint64_t{1} << (8 * head.scalar_size - 1) : 0;
    while (!chunk.empty()) {
        std::string_view element = take(chunk, head.element_size);
        for (std::uint32_t i = 0; i < head.components; ++i) {
            std::uint64_t bits = 0;
            take(element, head.scalar_size).copy(reinterpret_cast<char*>(&bits), head.scalar_size);
            output.bits.push_back(sign != 0 ? static_cast<std::uint32_t>((bits ^ sign) - sign) : bits);
        }
    }
    return output;
}

} // namespace raystack
