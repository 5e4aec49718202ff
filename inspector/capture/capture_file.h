// The .rcapture format; docs/capture.md describes it.
#pragma once

#include "capture/capture.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace raystack {

std::string encode_capture(const Capture& capture);

/// Throws InputError, naming `origin`, unless the bytes are a whole and consistent capture.
Capture decode_capture(std::string_view bytes, const std::filesystem::path& origin = {});

Capture load_capture(const std::filesystem::path& path);
void save_capture(const std::filesystem::path& path, const Capture& capture);

} // namespace raystack
