// The entry points of the .cu files. All work goes on the default stream, and pointers are the device's.
#pragma once

#include "device/exposure.h"
#include "device/sight_pixel.h"

#include <cuda_runtime_api.h>

namespace raystack::cuda {

enum class Tracer { Path, Whitted };

struct Totals {
    U64 rays;
    U64 flagged;
};

/// Fails if the build has no code that this card can run.
cudaError_t check_kernels();

cudaError_t set_control(const probe::Control& control);

/// This and `screen` need `Exposure::taken`.
cudaError_t trace_dormant(Tracer tracer, const kernel::SceneView& scene, const Exposure& exposure);

/// Traces the samples with no probe but a test of what they watch, and marks those that a scan must run.
cudaError_t screen(Tracer tracer, const kernel::SceneView& scene, const Exposure& exposure);

cudaError_t trace_armed(Tracer tracer, const kernel::SceneView& scene, const Exposure& exposure);

/// Adds the samples that were traced to the film.
cudaError_t add_samples(const Exposure& exposure);

/// Writes each pixel's mean, and adds to `totals`.
cudaError_t develop(const FilmPixel* film, U32 pixels, int samples, Color* means, Totals* totals);

cudaError_t look(const kernel::SceneView& scene, const Gaze& gaze, Rect area, SightPixel* pixels);

} // namespace raystack::cuda
