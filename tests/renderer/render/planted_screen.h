#pragma once

#include <raystack/kernel/scene_view.h>

#include <vector>

namespace raystack::test {

/// For each pixel of a scene on the CUDA device, whether a screening kernel of the planted tracer suspects
/// it.
std::vector<U8> screen_planted(const kernel::SceneView& scene, int samples);

} // namespace raystack::test
