// `Target`: where kernels run, if this translation unit knows of any.
#pragma once

#include <raystack/probe/host/geometry.h>

#if defined(RAYSTACK_EMULATE)
#include <raystack/probe/host/emulated_target.h>
#elif defined(RS_HAS_TARGET)
#include <raystack/probe/host/cuda_target.h>
#endif
