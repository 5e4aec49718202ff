// Pointing a scene at files that have moved.
#pragma once

#include "scene/scene.h"

#include <map>
#include <span>

namespace raystack {

/// From where a scene looks for a file to where it is.
using Moves = std::map<std::filesystem::path, std::filesystem::path>;

/// The move of `lost` to `found`, and of those `others` that went the same way or have a namesake in or below
/// the folder of `found`. It searches the disk, nearest folders first, and gives up in a very large tree.
Moves find_moves(const std::filesystem::path& lost, const std::filesystem::path& found,
                 std::span<const std::filesystem::path> others);

/// Changes every mesh, texture and environment that names one of those files.
void relink(Scene& scene, const Moves& moves);

} // namespace raystack
