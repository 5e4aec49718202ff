// How large a scene's text may be. docs/scene-format.md states these.
#pragma once

#include "support/size_limit.h"

namespace raystack {

constexpr SizeLimit scene_limit{"a scene's text", 256 << 20};
constexpr SizeLimit screenshot_limit{"a screenshot", std::uint64_t{2} << 30};
constexpr std::size_t most_json_values = 1 << 25; ///< a node with every transform has 18
constexpr std::size_t deepest_brackets = 64;      ///< a scene needs 5, and a tree's destructor is recursive
constexpr std::size_t deepest_node = 10'000;      ///< a root is 1 deep
constexpr std::size_t longest_path = 4096;        ///< bytes, as in Linux

} // namespace raystack
