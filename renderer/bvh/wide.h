#pragma once

#include "bvh/builder.h"

#include <functional>

namespace raystack {

/// Collapses a binary tree that has a node, by opening the child with the largest area until the lanes are
/// full. The root comes first. `leaf` is given each leaf's first item, and says which index the leaf is to
/// have.
std::vector<kernel::WideNode> collapse(const Bvh& bvh, const std::function<int(int)>& leaf);

} // namespace raystack
