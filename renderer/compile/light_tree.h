#pragma once

#include "bvh/box.h"

#include <raystack/kernel/scene_view.h>

#include <span>
#include <vector>

namespace raystack {

/// Where some light comes from, and where it goes.
struct Glow {
    Box box;
    double intensity = 0; ///< the luminance of about the most that it sends one way
    Vec3 axis{};
    float spread = 2; ///< as in LightNode
};

struct TreeLight {
    int index;
    Glow glow;
};

/// Over two or more of `lights`, whose trails it sets.
std::vector<kernel::LightNode> build_light_tree(std::span<const TreeLight> members,
                                                std::span<kernel::LightView> lights);

} // namespace raystack
