// Captures a pixel by running its samples again, through the same integrator, with the probe armed.
#pragma once

#include "device/device.h"
#include "render/schedule.h"

namespace raystack {

/// A capture summarises at most this many samples,
constexpr int most_captured_samples = 1 << 20;
/// and keeps at most this many records of detail: about 20,000 samples of a path tracer at depth 8.
constexpr std::uint32_t most_detail_records = 1 << 22;

struct CaptureRequest {
    Pixel pixel;
    int first_detail = 0; ///< the samples whose rays and values are recorded
    int detail_count = most_captured_samples;
    std::uint32_t detail_limit = most_detail_records;
};

/// `launches` are the pixel's own, in order, and `rendered` is the value that they gave it unarmed.
/// The samples are run at once, and each is given the block and thread that it had in its launch.
/// A buffer that proves too small is tried again larger, up to the limit.
Capture replay_pixel(Device& device, const ResidentScene& scene, std::span<const Launch> launches,
                     const CaptureRequest& request, Color rendered);

/// One sample of all the pixels that share a warp with this one, in the launch that ran it.
Capture replay_warp(Device& device, const ResidentScene& scene, std::span<const Launch> launches, Pixel pixel,
                    int sample);

/// One sample's detail alone, which is not compared with a render.
Capture replay_sample(Device& device, const ResidentScene& scene, Pixel pixel, int sample);

/// The launches that a render of the whole frame would give this pixel.
std::vector<Launch> usual_launches(const Settings& settings, Pixel pixel, BlockShape block = {});

/// Renders just this pixel, in launches of the whole frame's shape, and then replays it.
Capture trace_pixel(Device& device, const ResidentScene& scene, const CaptureRequest& request,
                    BlockShape block = {});

/// Decodes what a device recorded while it ran these launches.
Capture decode(const Recording& recording, const Device& device, const ResidentScene& scene,
               std::span<const Launch> launches);

} // namespace raystack
