// What the editor tells the shell.
#pragma once

#include "capture/capture.h"
#include "worker/failure.h"

#include <filesystem>

namespace raystack::gui {

enum ExitCode { Done = 0, BadInput = 2, ProgramFailure = 3 };

/// Prints one message on standard error, or the JSON error object on standard output.
ExitCode report_failure(const Failure& failure, bool json);

void report_screenshot(const std::filesystem::path& path, const Capture& capture,
                       const std::vector<std::string>& warnings, bool json);

} // namespace raystack::gui
