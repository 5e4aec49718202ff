// The probe: records what a thread does, at any call depth, in an optimised build. See docs/probe.md.
//
// It needs C++17, and nothing to link. Defining RAYSTACK_DISABLE compiles it away.
#pragma once

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers" // the rest are meant to be zero
#endif

// The program may have macros of these names, which the standard headers cannot live with.
#ifndef __CUDACC_RTC__
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#endif

#include <raystack/probe/array.h>
#include <raystack/probe/barriers.h>
#include <raystack/probe/macros.h>
#include <raystack/probe/tracked.h>

#if !defined(__CUDACC_RTC__) && !defined(RAYSTACK_KERNEL)
#include <raystack/probe/host/launch.h>
#include <raystack/probe/host/publish.h>
#endif

#ifndef __CUDACC_RTC__
#pragma pop_macro("max")
#pragma pop_macro("min")
#endif

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

#if defined(__NVCC_DIAG_PRAGMA_SUPPORT__) || defined(__CUDACC_RTC__)
// "No constructor runs for a __shared__ variable": Stack and Array expect that.
#pragma nv_diag_suppress 20054
#endif
