// The BSDF at a recorded hit, rebuilt from the values that were watched there.
#pragma once

#include "analysis/ray_tree.h"
#include "scene/scene.h"

namespace raystack::gui {

/// In the plane of the normal and the arriving ray. Angles are in radians from the shading normal: the ray
/// arrives at a negative one, and beyond a right angle lies the far side of the surface.
struct Lobe {
    struct Spoke {
        double angle = 0;
        RayKind kind = RayKind::Camera;
        int ray = 0;
        double off_plane = 0; ///< the angle by which its azimuth leaves the plane
    };

    static constexpr int angles = 1440;
    static double angle_at(int index);

    std::string material;
    double arrival = 0;
    std::vector<double> value; ///< the luminance of the BSDF times the cosine, at each angle
    std::vector<double> pdf;
    std::vector<std::pair<double, double>> mirrors; ///< the angle and the luminance of each perfect lobe
    std::vector<Spoke> spokes;                      ///< the rays that left the hit
};

/// Nothing unless the built-in material's values were watched. `scene`, which may be null, tells whether the
/// material is a thin wall, since a capture does not.
std::optional<Lobe> lobe_at(const RayTree& tree, int ray, const Scene* scene);

} // namespace raystack::gui
