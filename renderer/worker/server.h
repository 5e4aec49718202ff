#pragma once

#include "device/device.h"

namespace raystack {

/// Renders and captures for whoever is at the other end of the descriptors, until they close. Bad requests
/// are answered and survived. A device fault is answered and then thrown: it takes a new process to clear.
void serve(int input, int output, DeviceChoice device, int cpu_threads);

} // namespace raystack
