// Comes after the integrator, and holds what the renderer looks up in it.
#pragma once

RS_DEVICE raystack::Color raystack_integrate(raystack::Context& raystack_context,
                                             raystack::Ray raystack_ray) {
    return integrate(raystack_context, raystack_ray);
}

#ifdef __CUDACC_RTC__

#ifdef RAYSTACK_DORMANT
#define RAYSTACK_BOUNDS                                                                                      \
    raystack::cuda::sharing_block, raystack::cuda::resident_sharing_blocks<RAYSTACK_EXTRAS>
#define RAYSTACK_TRACE trace_shared
#else
#define RAYSTACK_BOUNDS raystack::BlockShape::most_threads, raystack::cuda::resident_blocks
#define RAYSTACK_TRACE trace_own
#endif

extern "C" __global__ void __launch_bounds__(RAYSTACK_BOUNDS)
    raystack_trace(const __grid_constant__ raystack::kernel::SceneView raystack_scene,
                   const __grid_constant__ raystack::cuda::Exposure raystack_exposure) {
    raystack::cuda::RAYSTACK_TRACE<raystack::kernel::run_sample<raystack_integrate, RAYSTACK_EXTRAS>>(
        raystack_scene, raystack_exposure);
}

#define RAYSTACK_ENTRY extern "C" __global__

#else

#define RAYSTACK_ENTRY extern "C" [[gnu::visibility("default"), gnu::flatten]]

RAYSTACK_ENTRY raystack::kernel::SampleResult
raystack_sample(const raystack::kernel::SceneView& raystack_scene, raystack::U32 raystack_x,
                raystack::U32 raystack_y, raystack::U32 raystack_index) {
    return raystack::kernel::run_sample<raystack_integrate>(raystack_scene, raystack_x, raystack_y,
                                                            raystack_index);
}

#endif

RAYSTACK_ENTRY void raystack_describe(raystack::kernel::ParameterList* raystack_into) {
    raystack_list(raystack::kernel::LastRank{}, raystack_into);
}
