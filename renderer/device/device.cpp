#include "device/device.h"

#include "device/cpu_device.h"
#include "device/cuda_device.h"
#include "support/error.h"

namespace raystack {

std::unique_ptr<Device> open_device(DeviceChoice choice, int cpu_threads) {
    if (choice == DeviceChoice::Cpu) return open_cpu_device(cpu_threads);
    try {
        return open_cuda_device();
    } catch (const DeviceError&) {
        if (choice == DeviceChoice::Cuda) throw;
        return open_cpu_device(cpu_threads);
    }
}

} // namespace raystack
