// A scene with its mesh and texture data, as a .rcapture holds it. docs/capture.md describes the bytes.
#pragma once

#include "capture/capture.h"
#include "image/image.h"
#include "scene/scene.h"

namespace raystack {

/// Throws InputError for a scene that would not open again.
std::string pack_scene(const Scene& scene);

/// Reads no file. Throws InputError, naming `origin`, if the capture has no scene or a damaged one.
Scene unpack_scene(const Capture& capture, const std::filesystem::path& origin);

SavedImage to_saved_image(const Image& film, int samples, float exposure, ToneMap tone_map);
Image to_image(int width, int height, const std::vector<Float3>& pixels);

/// None for a name that this release does not know.
ToneMap tone_map_of(const SavedImage& image);

} // namespace raystack
