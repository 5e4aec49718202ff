#pragma once

namespace raystack::emulate {

/// Frees all that cudaMalloc and its kin have given out.
void free_allocations();

} // namespace raystack::emulate
