#pragma once

#include "capture/capture.h"

namespace raystack {

/// Gives a capture that this build's renderer has just made the text of the kernels that it names.
Capture with_kernel_sources(Capture capture);

} // namespace raystack
