#pragma once

namespace raystack::emulate {

/// From now on, a fault in a kernel on this OS thread ends the launch. Elsewhere it does what it did before.
void catch_kernel_faults();

} // namespace raystack::emulate
