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
#include <assert.h>
#include <stdio.h>

extern "C" long raystack_write(int file, const void* bytes, size_t size) asm("write");

/// To standard error, and without the stream's lock, which a kernel that is stopped would keep.
template <class... Arguments>
int raystack_printf(const char* format, Arguments... arguments) {
    char text[1024];
    const int length = snprintf(text, sizeof text, format, arguments..., 0);
    raystack_write(2, text, strlen(text));
    return length;
}
#define printf raystack_printf
#endif

#include <raystack/kernel.h>
#include <raystack/kernel/entry.h>
