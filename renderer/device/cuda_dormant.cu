// The half of each built-in integrator that only renders. A GPU runs it at the speed of its instruction cache
// and its registers, and code that is merely jumped over takes from both. So the probe is tested once, by the
// host. Both halves are the same source under the same flags, and every capture checks that they agree.
#define RAYSTACK_DORMANT
#include "device/cuda_trace.h"

namespace raystack::cuda {

cudaError_t trace_dormant(Tracer tracer, const kernel::SceneView& scene, const Exposure& exposure) {
    return launch_shared(tracer, scene, exposure);
}

} // namespace raystack::cuda
