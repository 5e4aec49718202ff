// Turns a user's sources into a program, for the GPU or for the emulator.
#pragma once

#include "probe/probe_arguments.h"

namespace raystack::cli {

struct BuildKind {
    bool cuda = false;
    bool debug = false;
    bool disabled = false; ///< no probe in the device code
};

/// Whether both a GPU and nvcc are there.
bool can_build_for_cuda();

/// Throws DeviceError if the compiler, the GPU or RayStack's own files are missing.
void require_tools(const BuildKind& kind);

/// Gives the program's path, in `folder`, which it makes. A build of that kind that is there already is
/// taken as it is. Throws CompileError.
std::filesystem::path build_program(const ProbeArguments& arguments, const BuildKind& kind,
                                    const std::filesystem::path& folder);

/// Where it is. Throws DeviceError if it is not.
std::filesystem::path require_probe_header();

/// Makes that card the only one that this process and its children see.
void choose_card(int card);

/// Runs --build-command, unless it has been run for these --builds. Throws InputError if it fails.
void run_build_command(const ProbeArguments& arguments);

} // namespace raystack::cli
