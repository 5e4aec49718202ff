#define RAYSTACK_DORMANT
#include "device/cpu_dormant.h"

#include "integrators/builtin.h"

namespace raystack {
namespace {

template <kernel::Integrate& Integrator>
[[gnu::flatten]] kernel::SampleResult run_dormant(const kernel::SceneView& scene, U32 x, U32 y, U32 sample) {
    return kernel::run_sample<Integrator>(scene, x, y, sample);
}

} // namespace

kernel::RunSample* dormant_half(Integrator integrator) {
    return integrator == Integrator::Path ? run_dormant<path_tracer::integrate>
                                          : run_dormant<whitted_tracer::integrate>;
}

} // namespace raystack
