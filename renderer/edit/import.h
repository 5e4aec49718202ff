#pragma once

#include "scene/scene.h"

namespace raystack {

struct Imported {
    Id group;
    std::vector<std::string> omissions; ///< what was not taken, each as a sentence
};

/// Adds all of `other`'s nodes under a new group of that name. The settings, the environment and the camera
/// that is looked through stay as they were.
Imported import_scene(Scene& scene, Scene other, const std::string& name);

} // namespace raystack
