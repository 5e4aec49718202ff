#include "shell/map_file.h"

#include "image/image_file.h"
#include "report/text_report.h"
#include "support/file.h"
#include "support/srgb.h"

#include <fmt/core.h>

#include <cstring>

namespace raystack::cli {

void require_map_file(const std::filesystem::path& path) {
    require_image_format(path);
    require_writable(path);
}

bool is_coloured(const std::filesystem::path& path) {
    return extension_of(path) == ".png";
}

void save_layer(const std::filesystem::path& path, const Layer& layer, const Legend& legend,
                std::span<const Srgb8> backdrop) {
    Image image{layer.width, layer.height};
    if (is_coloured(path)) {
        for (const auto& [red, green, blue] : colours_over(layer, legend, backdrop))
            image.pixels.push_back(
                {srgb_to_linear(red / 255.0), srgb_to_linear(green / 255.0), srgb_to_linear(blue / 255.0)});
    } else {
        for (const auto& [x, y, z] : layer.values)
            image.pixels.push_back(layer.components == 1 ? splat(x) : Color{x, y, z});
    }
    save_image(path, image, 0, ToneMap::None);
}

std::string save_map(const std::filesystem::path& path, const Layer& map, const Legend& legend,
                     const Image& picture) {
    const std::vector<std::uint8_t> bytes = to_display(picture, automatic_exposure(picture), ToneMap::Filmic);
    std::vector<Srgb8> backdrop(picture.pixels.size());
    std::memcpy(backdrop.data(), bytes.data(), bytes.size());
    save_layer(path, map, legend, backdrop);
    return fmt::format("Wrote {}{}.\n", printable(path.string()),
                       is_coloured(path) ? ": grey agrees; " + describe(map, legend) : "");
}

} // namespace raystack::cli
