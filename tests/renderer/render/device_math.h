#pragma once

#include <optional>

namespace raystack::test {

/// For how many of all 2^32 floats the GPU's `reciprocal` or `safe_root` differs from IEEE's division or
/// square root, which are what the CPU uses. Nothing if the kernel could not run.
std::optional<unsigned long long> count_misrounded_on_gpu();

} // namespace raystack::test
