// The first pass of a scan. An armed probe makes a call at every site, which costs several renders; here each
// site is a comparison, and only the blocks where one failed are run again, armed.
#define RAYSTACK_SCREEN
#include "device/cuda_trace.h"

namespace raystack::cuda {
namespace {

template <kernel::Integrate& Integrator, bool Extras>
__global__ void __launch_bounds__(BlockShape::most_threads, resident_blocks)
    screen_block(const __grid_constant__ kernel::SceneView scene, const __grid_constant__ Exposure exposure) {
    const bool leads = probe::thread_index() == 0;
    if (leads) probe::suspect = 0;
    __syncthreads();
    trace_thread<kernel::run_sample<Integrator, Extras>>(scene, exposure);
    __syncthreads();
    if (leads) exposure.suspects[probe::block_index()] = static_cast<U8>(probe::suspect);
}

struct Screens {
    template <kernel::Integrate& Integrator, bool Extras>
    static auto of() {
        return screen_block<Integrator, Extras>;
    }
};

} // namespace

cudaError_t screen(Tracer tracer, const kernel::SceneView& scene, const Exposure& exposure) {
    return launch_tracer<Screens>(tracer, scene, exposure);
}

} // namespace raystack::cuda
