// What the emulated device allows, which is what every GPU from Turing on does.
#pragma once

#include <vector_types.h>

#include <cstddef>

namespace raystack::emulate {

constexpr unsigned max_block_threads = 1024;
constexpr dim3 max_block{1024, 1024, 64};
constexpr dim3 max_grid{0x7fffffff, 65535, 65535};
constexpr std::size_t max_shared_bytes = 48 << 10;
constexpr std::size_t max_stack_bytes = 512 << 10;

} // namespace raystack::emulate
