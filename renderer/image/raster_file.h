// Reads pictures to compare or to show, from files and from what a program printed.
#pragma once

#include "analysis/raster.h"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace raystack {

/// PPM, or whatever `decode_texture` reads. `origin` is named in the InputError.
Raster decode_raster(std::string_view bytes, const std::filesystem::path& origin);

/// Integer codes are taken to be sRGB.
Raster to_linear(Raster raster);

struct PrintedImage {
    Raster raster;
    std::string text; ///< everything else that was printed
};

/// The first whole PPM, PFM or PNG that starts a line.
std::optional<PrintedImage> find_printed_image(std::string_view output);

} // namespace raystack
