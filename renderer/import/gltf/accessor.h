#pragma once

#include "import/gltf/document.h"

namespace raystack::gltf {

/// The elements of an accessor as Vec2, Vec3, Vec4, or std::uint32_t for indices, with its sparse changes
/// made. A Vec4 read from three components has w = 1. Throws InputError on any other mismatch or overrun.
/// Nothing here bounds the count of one without a buffer view.
template <class Element>
std::vector<Element> read_accessor(const Document& document, int index);

} // namespace raystack::gltf
