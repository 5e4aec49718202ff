#pragma once

#include "resume/work.h"

namespace raystack {

/// Differs between any two builds of RayStack that might compute different bits, or store them differently.
const std::string& renderer_identity();

/// Stands for all that decides what a sample comes to. Names, paths, the display and the number of samples
/// are left out, and so is the device unless the arithmetic depends on it.
std::string fingerprint_of(Task task, Scene scene, const Device& device);

} // namespace raystack
