// Layers and maps as image files.
#pragma once

#include "find/map_colour.h"
#include "image/image.h"

#include <filesystem>

namespace raystack::cli {

/// Throws InputError unless it is a format for a layer, and can be written.
void require_map_file(const std::filesystem::path& path);

/// Whether that file holds false colour, and not the numbers.
bool is_coloured(const std::filesystem::path& path);

void save_layer(const std::filesystem::path& path, const Layer& layer, const Legend& legend,
                std::span<const Srgb8> backdrop = {});

/// The same over a render, and returns a line that says so.
std::string save_map(const std::filesystem::path& path, const Layer& map, const Legend& legend,
                     const Image& picture);

} // namespace raystack::cli
