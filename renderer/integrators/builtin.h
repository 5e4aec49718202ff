// The built-in integrators, each in a namespace of its own, since each is a file like any user's.
#pragma once

#include <raystack/kernel.h>
#include <raystack/kernel/entry.h>

namespace path_tracer {
#include "integrators/path.cu"
}

namespace whitted_tracer {
#include "integrators/whitted.cu"
}
