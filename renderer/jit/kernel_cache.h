// Compiled integrators, kept on disk.
#pragma once

#include "jit/build_report.h"
#include "jit/recipe.h"

#include <stop_token>

namespace raystack {

struct CompiledKernel {
    BuildReport report;         ///< without the parameters, which only a device can read
    std::filesystem::path file; ///< a shared library or a cubin, if it compiled
};

/// Takes it from the cache, or else compiles it into the cache. Any thread may call it, and several processes
/// may share the folder. Throws DeviceError if there is no compiler, or no folder to write in.
CompiledKernel compile_kernel(const Recipe& recipe, const std::stop_token& stop = {});

} // namespace raystack
