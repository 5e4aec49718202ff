#pragma once

#include "import/model_builder.h"

#include <pugixml.hpp>

namespace raystack::assimp {

/// The elements of that name at any depth, in the file's order.
std::vector<pugi::xml_node> elements_named(pugi::xml_node root, std::string_view name);

/// A mesh's children that hold its faces, each with one material.
std::vector<pugi::xml_node> primitives_of(pugi::xml_node mesh);

/// Resolves what the nodes refer to, so that Assimp meets no controller, no reference that it would skip,
/// and no geometry with two sets of materials. Returns whether the scene has any geometry. Throws
/// InputError for nodes that contain themselves, or are too many.
bool resolve_instances(pugi::xml_node collada, ModelBuilder& builder);

} // namespace raystack::assimp
