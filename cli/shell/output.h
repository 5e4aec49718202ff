#pragma once

#include "capture/capture.h"
#include "report/json_report.h"
#include "shell/arguments.h"

namespace raystack::cli {

/// To standard output. Throws InputError if that cannot be written.
void print(const std::string& text);
void print(const Json& object);

/// To standard error.
void print_warnings(const std::vector<std::string>& warnings);

/// Throws InputError if --sample is not in the capture.
void require_sample(const Arguments& arguments, const Capture& capture);

/// As JSON or as trees, whichever was asked for. Throws InputError if it lacks the --sample or --history.
void print_capture(const Arguments& arguments, const Capture& capture,
                   const std::vector<std::string>& warnings);

/// Throws InputError unless the path has that extension and can be written.
void require_output(const std::filesystem::path& path, std::string_view extension);

} // namespace raystack::cli
