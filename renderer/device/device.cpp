#include "device/device.h"

#include "device/cpu_device.h"
#include "device/cuda_device.h"
#include "device/device_name.h"
#include "support/error.h"

namespace raystack {

std::string Device::source_root() const {
    return RAYSTACK_SOURCE_DIR "/";
}

std::unique_ptr<Device> open_device(DeviceChoice choice, int cpu_threads, int card) {
    if (choice == DeviceChoice::Cpu) return open_cpu_device(cpu_threads);
    try {
        return open_cuda_device(card);
    } catch (const OutOfMemory& error) {
        if (choice == DeviceChoice::Cuda) throw;
        return open_cpu_device(cpu_threads, error.cause());
    } catch (const DeviceError& error) {
        if (choice == DeviceChoice::Cuda) throw DeviceError(error.cause() + "; use --device cpu");
        return open_cpu_device(cpu_threads, error.cause());
    }
}

std::unique_ptr<Device> open_named_device(std::string_view name, int cpu_threads) {
    if (const std::optional<int> card = card_named(name))
        return open_device(DeviceChoice::Cuda, cpu_threads, *card);
    return open_device(name == "cpu" ? DeviceChoice::Cpu : DeviceChoice::Auto, cpu_threads);
}

} // namespace raystack
