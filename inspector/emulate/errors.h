// What cudaGetLastError will say.
#pragma once

#include <driver_types.h>

namespace raystack::emulate {

/// Makes an error this OS thread's last, and returns it.
cudaError_t refuse(cudaError_t error);

/// The error that ended a kernel, if one has. Calls that need the device return it until a reset.
cudaError_t sticky_error();
void set_sticky_error(cudaError_t error);

/// Does the work of a call that needs the device, unless a kernel has failed.
template <class Work>
cudaError_t on_device(Work work) {
    cudaError_t error = sticky_error();
    if (error == cudaSuccess) error = work();
    return error == cudaSuccess ? error : refuse(error);
}

} // namespace raystack::emulate
