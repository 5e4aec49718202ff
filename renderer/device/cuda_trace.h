// What the tracing kernels of cuda_kernels.cu and cuda_screen.cu have in common.
#pragma once

#include "device/cuda_kernels.h"
#include "integrators/builtin.h"

namespace raystack::cuda {

/// Launches `Kernels::of<Integrator, Extras>()`.
template <class Kernels>
cudaError_t launch_tracer(Tracer tracer, const kernel::SceneView& scene, const Exposure& exposure) {
    const bool extras = has_extras(scene);
    const auto path = extras ? Kernels::template of<path_tracer::integrate, true>()
                             : Kernels::template of<path_tracer::integrate, false>();
    const auto whitted = extras ? Kernels::template of<whitted_tracer::integrate, true>()
                                : Kernels::template of<whitted_tracer::integrate, false>();
    const Launch& launch = exposure.launch;
    const dim3 grid(launch.blocks_across(), launch.blocks_down(), launch.sample_count);
    const dim3 block(launch.block.width, launch.block.height);
    const auto run = tracer == Tracer::Path ? path : whitted;
    run<<<grid, block>>>(scene, exposure);
    return cudaGetLastError();
}

} // namespace raystack::cuda
