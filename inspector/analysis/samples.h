// Follows a sample through a program that hands it from thread to thread, as a wavefront tracer does.
#pragma once

#include "capture/capture.h"

namespace raystack {

struct WholeSample {
    Track track;                        ///< its events from all launches; the thread is the first
    std::vector<ThreadId> threads;      ///< all that worked on it, in order
    std::vector<std::size_t> handovers; ///< the steps of `track` at which each later launch begins
};

/// Joins the tracks of each pixel and sample. Host code is kept apart from kernels, and so is a track with no
/// pixel.
std::vector<WholeSample> whole_samples(const Capture& capture);

/// Whether it has a ray or a colour, rather than values alone.
bool traces_light(const Track& track);

bool is_host_code(const LaunchShape& launch);
bool is_host_code(const Capture& capture, const ThreadId& thread);

/// The mean of the samples that trace light.
std::optional<Float3> mean_of(const std::vector<WholeSample>& samples);

} // namespace raystack
