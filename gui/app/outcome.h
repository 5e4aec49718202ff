// What --screenshot tells the shell.
#pragma once

#include "capture/capture.h"

#include <filesystem>

namespace raystack::gui {

void report_screenshot(const std::filesystem::path& path, const Capture& capture,
                       const std::vector<std::string>& warnings, bool json);

} // namespace raystack::gui
