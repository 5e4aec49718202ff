#pragma once

#include "device/device.h"

namespace raystack {

/// `threads` 0 means all that the process may use.
std::unique_ptr<Device> open_cpu_device(int threads, const std::string& why_not_cuda = {});

} // namespace raystack
