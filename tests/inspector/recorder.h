#pragma once

#include "capture/host_buffer.h"

#include <raystack/probe/macros.h>

#include <functional>

namespace raystack::test {

struct Point {
    float x, y, z;
};

constexpr Pixel chosen_pixel = {2, 1};

/// Runs the kernel once for each sample of each pixel of a 4 by 3 frame, as a thread of its own.
inline Capture record(probe::Mode mode, const std::function<void(Pixel, int sample)>& kernel, int samples = 1,
                      U32 capacity = 1000) {
    const HostBuffer buffer({.mode = mode,
                             .x = chosen_pixel.x,
                             .y = chosen_pixel.y,
                             .detail_count = static_cast<U32>(samples),
                             .capacity = capacity,
                             .detail_capacity = capacity});
    for (int sample = samples - 1; sample >= 0; --sample) { // backwards, since no order may be assumed
        for (int thread = 11; thread >= 0; --thread) {
            probe::host_thread = {buffer.control(), static_cast<U32>(sample), static_cast<U32>(thread)};
            RS_PIXEL(thread % 4, thread / 4);
            RS_SAMPLE(sample);
            kernel({thread % 4, thread / 4}, sample);
        }
    }
    probe::host_thread = {};
    Capture capture = to_capture(buffer.read());
    capture.launches.push_back({{static_cast<U32>(samples), 1, 1}, {4, 3, 1}});
    return capture;
}

/// One sample of the chosen pixel.
inline Capture record(const std::function<void()>& kernel) {
    return record(probe::Mode::Capturing, [&](Pixel, int) { kernel(); });
}

} // namespace raystack::test
