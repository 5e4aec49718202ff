// How every RayStack program ends.
#pragma once

#include <exception>
#include <span>

namespace raystack {

enum ExitCode { Done = 0, Found = 1, BadInput = 2, ProgramFailure = 3, Interrupted = 130 };

/// Straight from the command line's words, since the failure may be that they could not be parsed.
bool asks_for_json(std::span<char* const> words) noexcept;

/// Prints one message on standard error, or the JSON error object on standard output.
ExitCode report_failure(const std::exception_ptr& failure, const char* program, bool json) noexcept;

} // namespace raystack
