// Comes before an integrator that is compiled at run time, so that its macros cannot reach these headers.
#pragma once

#ifdef __CUDACC_RTC__
#include "device/exposure.h"
#else
// What CUDA gives every file. The C library's two extra names would be lost to the integrator.
#define gamma raystack_gamma
#define index raystack_index
#include <raystack/emulate/math_functions.h>
#include <raystack/emulate/math_intrinsics.h>
#include <raystack/emulate/vector_functions.h>
#undef gamma
#undef index
#include <stdio.h>
#endif

#include <raystack/kernel.h>
#include <raystack/kernel/entry.h>
