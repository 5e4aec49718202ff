#include "render/survey.h"

#include "compile/camera.h"
#include "device/sight_pixel.h"
#include "render/pace.h"

#include <algorithm>

namespace raystack {

Survey::Survey(Device& device, std::shared_ptr<const ResidentScene> scene, Eye eye,
               const Viewpoint& viewpoint, int divisor)
    : device_(device), scene_(std::move(scene)), shaded_(eye == Eye::Observer),
      sight_{viewpoint, std::min(divided(viewpoint.width, divisor), longest_side),
             std::min(divided(viewpoint.height, divisor), longest_side)} {
    const std::size_t pixels = static_cast<std::size_t>(sight_.width) * sight_.height;
    sight_.node.reserve(pixels);
    if (!shaded_) return;
    sight_.clay.reserve(pixels);
    sight_.distance.reserve(pixels);
}

std::uint64_t Survey::step(std::uint64_t pixels) {
    const Viewpoint& viewpoint = sight_.viewpoint;
    Gaze gaze{
        compile_camera(viewpoint.camera, to_matrix(viewpoint.transform), viewpoint.width, viewpoint.height),
        sight_.width, sight_.height, viewpoint.see_through, shaded_};
    gaze.camera.aperture_radius = 0;

    const auto rows = std::clamp<std::uint64_t>(pixels / sight_.width, 1, sight_.height - next_row_);
    const Rect band{0, next_row_, sight_.width, static_cast<int>(rows)};
    for (const SightPixel& pixel : device_.look(*scene_, gaze, band)) {
        sight_.node.push_back(pixel.object < 0 ? -1 : scene_->object_nodes[pixel.object]);
        if (!shaded_) continue;
        sight_.clay.push_back(pixel.clay);
        sight_.distance.push_back(pixel.distance);
    }
    next_row_ += band.height;
    return band.size();
}

} // namespace raystack
