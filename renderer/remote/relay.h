#pragma once

#include "remote/address.h"

namespace raystack::remote {

/// `raystack serve --remote`: looks like a worker to the editor at these file descriptors, and has one on
/// another machine do the work. A comparison with the "local" device runs here, with that machine's as its
/// other side. A failure is told to the editor, and thrown.
void relay(int input, int output, const Address& address, const std::string& device, int cpu_threads);

} // namespace raystack::remote
