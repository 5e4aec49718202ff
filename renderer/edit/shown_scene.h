// What the editor renders in place of the scene that it would save.
#pragma once

#include "scene/scene.h"

namespace raystack {

/// Narrows what is rendered for a while, without editing anything.
struct Focus {
    std::vector<Id> isolated; ///< if any, the only geometry: these, their descendants, and what emits light
    std::vector<Id> solo;     ///< if any, the only sources of light: these and their descendants

    bool operator==(const Focus&) const = default;
};

/// Whether the node has a light, or geometry with an emissive material.
bool gives_light(const Scene& scene, const Node& node);

/// Leaves only what is within the focus. The nodes keep their places.
void apply_focus(Scene& scene, const Focus& focus);

/// The scene within the focus, with a magenta placeholder for each model and colour texture that is missing.
/// Its nodes keep their places. Where there is nothing to change, it is `scene` itself.
SharedScene shown_scene(const SharedScene& scene, const Focus& focus);

} // namespace raystack
