// Takes the place of cuda_device.cpp in a build without the CUDA Toolkit.
#include "device/cuda_device.h"

#include "support/error.h"

namespace raystack {

std::unique_ptr<Device> open_cuda_device(int /*card*/) {
    throw DeviceError("this RayStack was built without CUDA, which needs the CUDA Toolkit 12 or later");
}

std::vector<Card> cuda_cards() {
    return {};
}

CudaVersions cuda_versions() {
    return {};
}

} // namespace raystack
