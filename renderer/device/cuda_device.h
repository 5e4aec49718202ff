#pragma once

#include "device/device.h"

namespace raystack {

/// Throws DeviceError if the build, the driver or the machine lacks what it takes.
std::unique_ptr<Device> open_cuda_device(int card);

} // namespace raystack
