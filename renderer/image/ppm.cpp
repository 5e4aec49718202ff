#include "image/ppm.h"

#include "image/texels.h"
#include "support/error.h"

#include <fmt/core.h>

#include <charconv>
#include <optional>

namespace raystack {
namespace {

constexpr std::string_view blanks = " \t\r\n\v\f";

std::string_view take(std::string_view& text, std::size_t count) {
    const std::string_view taken = text.substr(0, count);
    text.remove_prefix(taken.size());
    return taken;
}

/// Empty at the end of the text.
std::string_view take_word(std::string_view& text) {
    for (take(text, text.find_first_not_of(blanks)); text.starts_with('#');
         take(text, text.find_first_not_of(blanks)))
        take(text, text.find_first_of("\r\n"));
    return take(text, text.find_first_of(" \t\r\n\v\f#"));
}

template <class Number>
std::optional<Number> number_in(std::string_view word) {
    Number number{};
    const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
    return error == std::errc{} && end == word.end() ? std::optional(number) : std::nullopt;
}

int take_header_field(std::string_view& text, const char* name) {
    const std::optional<int> number = number_in<int>(take_word(text));
    if (!number || *number < 1) throw InputError(fmt::format("the PPM header has no valid {}", name));
    return *number;
}

std::vector<float> take_text_samples(std::string_view& text, std::size_t count, std::string* chatter) {
    std::vector<float> samples;
    while (samples.size() < count) {
        if (text.empty()) throw InputError("the image is truncated");
        const std::string_view line = take(text, std::min(text.find('\n'), text.size()) + 1);
        const std::size_t before = samples.size();
        std::string_view rest = line;
        for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
            if (const std::optional<float> sample = number_in<float>(word)) {
                samples.push_back(*sample);
                continue;
            }
            if (chatter == nullptr)
                throw InputError(
                    fmt::format(R"(sample {} is "{}", not a number)", samples.size(), word.substr(0, 20)));
            samples.resize(before);
            *chatter += line;
            break;
        }
    }
    return samples;
}

std::vector<float> take_binary_samples(std::string_view& bytes, std::size_t count, int maxval) {
    const std::size_t width = maxval > 255 ? 2 : 1;
    if (bytes.starts_with('#')) take(bytes, bytes.find('\n'));
    take(bytes, 1);
    if (bytes.size() < count * width) throw InputError("the image is truncated");
    std::vector<float> samples(count);
    for (float& sample : samples)
        for (const char byte : take(bytes, width))
            sample = sample * 256 + static_cast<float>(static_cast<unsigned char>(byte));
    return samples;
}

} // namespace

bool is_ppm(std::string_view bytes) {
    return bytes.size() > 2 && bytes[0] == 'P' &&
           std::string_view("2356").find(bytes[1]) != std::string_view::npos &&
           (blanks.find(bytes[2]) != std::string_view::npos || bytes[2] == '#');
}

Raster take_ppm(std::string_view& bytes, std::string* chatter) {
    const std::string_view magic = take_word(bytes);
    Raster raster{.coded = true};
    raster.width = take_header_field(bytes, "width");
    raster.height = take_header_field(bytes, "height");
    const int maxval = take_header_field(bytes, "maximum value");
    if (maxval > 65535) throw InputError("the PPM header's maximum value is above 65535");
    require_texture_size(raster.width, raster.height);

    const std::size_t channels = magic == "P3" || magic == "P6" ? 3 : 1;
    const std::size_t pixels = static_cast<std::size_t>(raster.width) * raster.height;
    const std::vector<float> samples = magic == "P2" || magic == "P3"
                                           ? take_text_samples(bytes, pixels * channels, chatter)
                                           : take_binary_samples(bytes, pixels * channels, maxval);
    raster.pixels.assign(pixels, {0, 0, 0, 1});
    for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
        for (std::size_t channel = 0; channel < 3; ++channel)
            raster.pixels[pixel][channel] =
                samples[pixel * channels + channel % channels] / static_cast<float>(maxval);
    }
    return raster;
}

} // namespace raystack
