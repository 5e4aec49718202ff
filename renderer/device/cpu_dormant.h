#pragma once

#include "scene/scene.h"

#include <raystack/kernel/entry.h>

namespace raystack {

/// The half of a built-in integrator that only renders. As on a GPU, the probe is then tested once, and not
/// at every site; a host compiler does not work that out for itself.
kernel::RunSample* dormant_half(Integrator integrator);

} // namespace raystack
