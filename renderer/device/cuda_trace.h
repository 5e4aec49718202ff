// What the kernels of cuda_dormant.cu and cuda_screen.cu have in common. Each file gets its own copy.
#pragma once

#include "device/cuda_grid.h"
#include "device/cuda_kernels.h"
#include "integrators/builtin.h"

namespace raystack::cuda {
namespace {

template <kernel::Integrate& Integrator, bool Extras>
__global__ void __launch_bounds__(sharing_block, resident_sharing_blocks<Extras>)
    trace(const __grid_constant__ kernel::SceneView scene, const __grid_constant__ Exposure exposure) {
    trace_shared<kernel::run_sample<Integrator, Extras>>(scene, exposure);
}

cudaError_t launch_shared(Tracer tracer, const kernel::SceneView& scene, const Exposure& exposure) {
    const bool extras = has_extras(scene);
    const auto path = extras ? trace<path_tracer::integrate, true> : trace<path_tracer::integrate, false>;
    const auto whitted =
        extras ? trace<whitted_tracer::integrate, true> : trace<whitted_tracer::integrate, false>;
    const auto run = tracer == Tracer::Path ? path : whitted;
    const Grid grid(exposure);
    run<<<grid.blocks, grid.threads>>>(scene, exposure);
    return cudaGetLastError();
}

} // namespace
} // namespace raystack::cuda
