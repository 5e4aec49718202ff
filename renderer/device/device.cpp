#include "device/device.h"

#include "device/cpu_device.h"
#include "device/cuda_device.h"
#include "support/error.h"

namespace raystack {

std::unique_ptr<Device> open_device(DeviceChoice choice, int cpu_threads) {
    if (choice == DeviceChoice::Cpu) return open_cpu_device(cpu_threads);
    try {
        return open_cuda_device();
    } catch (const DeviceError& error) {
        if (choice == DeviceChoice::Cuda) throw DeviceError(error.cause() + "; use --device cpu");
        return open_cpu_device(cpu_threads, error.cause());
    }
}

} // namespace raystack
