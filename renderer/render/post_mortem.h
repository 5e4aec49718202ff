// Says where an integrator hung or crashed, by making it happen again on the CPU with the probe armed.
#pragma once

#include "device/device.h"
#include "device/kernel_fault.h"

namespace raystack {

struct PostMortem {
    DeviceError error;              ///< the cause and the pixel, at the line of the last record
    std::optional<Capture> capture; ///< of the sample, up to the fault
};

/// `host` is a CPU device, and `scene` has the assets of the one that was running. A GPU's launch is searched
/// for some seconds at most.
PostMortem examine(const KernelFault& fault, Scene scene, Device& host);

} // namespace raystack
