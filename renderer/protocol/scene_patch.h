// The difference between two scenes, as a JSON Patch that adds, removes and replaces whole items.
//
// The document that it patches has a key for each member of Scene, and "revision", which the receiver keeps.
// An item holds the parameters that differ from their defaults. So that nothing is lost, a float is written
// as its bits, and text that is not ASCII as an array of bytes.
#pragma once

#include "protocol/messages.h"
#include "scene/scene.h"

#include <string>
#include <string_view>
#include <unordered_map>

namespace raystack::protocol {

/// By content hash.
using Assets = std::unordered_map<std::string, Asset>;

/// A patch from revision 0, which stands for an empty scene, applies to any scene. Any other first tests that
/// it meets the right revision.
std::string make_patch(const Scene& from, Revision revision, const Scene& to);

/// Takes only the operations that `make_patch` writes. Otherwise throws DeviceError, and changes nothing.
void apply_patch(Scene& scene, Revision revision, std::string_view patch, const Assets& assets);

} // namespace raystack::protocol
