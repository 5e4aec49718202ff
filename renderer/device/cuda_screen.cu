// The first pass of a scan. An armed probe makes a call at every site, which costs several renders; here each
// site is a comparison, and only the samples where one failed are run again, armed.
#define RAYSTACK_SCREEN
#include "device/cuda_trace.h"

namespace raystack::cuda {

cudaError_t screen(Tracer tracer, const kernel::SceneView& scene, const Exposure& exposure) {
    return launch_shared(tracer, scene, exposure);
}

} // namespace raystack::cuda
