// What an integrator is written against. It defines one function, from a camera ray to a colour:
//
//     RS_DEVICE raystack::Color integrate(raystack::Context& context, raystack::Ray ray);
//
// The same source compiles with nvcc, NVRTC and a host compiler. Built without contraction
// (--fmad=false, -ffp-contract=off) and kept to the maths declared here, it gives the same bits on each.
// Names in raystack::kernel and raystack::probe are internal. See docs/kernels.md.
#pragma once

#include <raystack/kernel/bsdf.h>
#include <raystack/kernel/context.h>
#include <raystack/kernel/parameter.h>
#include <raystack/math/exponential.h>
#include <raystack/probe/macros.h>
