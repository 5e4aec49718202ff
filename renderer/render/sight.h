// What the editor's views see of a scene, without light transport.
#pragma once

#include "scene/scene.h"

#include <cstdint>
#include <vector>

namespace raystack {

enum class Eye {
    Observer, ///< the 3D view
    Camera    ///< the Render view, which wants only `Sight::node`, for selection and outlines
};

/// Stands as a camera node would. The aperture is ignored.
struct Viewpoint {
    Transform transform;
    Camera camera;
    int width = 0; ///< the size wanted, which gives the aspect ratio
    int height = 0;
    /// Skips faces seen from behind, so that one looks into rooms. Emitters are never skipped, and a ray that
    /// finds no front face shows its first hit.
    bool see_through = false;

    bool operator==(const Viewpoint&) const = default;
};

/// One ray through each pixel's centre, row by row from the top left. Lamps are not in it.
struct Sight {
    Viewpoint viewpoint; ///< as asked for
    int width = 0;       ///< as traced: smaller than asked for while things change, but of the same view
    int height = 0;
    std::vector<std::uint32_t> clay; ///< 0xffRRGGBB, ready to show; 0 for a miss. Empty for Eye::Camera
    std::vector<float> distance;     ///< along the unit ray; infinity for a miss. Empty for Eye::Camera
    std::vector<std::int32_t> node;  ///< an index into Scene::nodes; -1 for a miss
};

} // namespace raystack
