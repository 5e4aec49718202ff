#pragma once

#include <string_view>
#include <vector>

namespace raystack {

struct KnownKey {
    std::string_view key;
    std::string_view label; ///< what the editor calls it, which a user may well write instead
};

/// The key whose spelling or label is the fewest edits from `word`, ignoring case.
std::string_view nearest_key(std::string_view word, const std::vector<KnownKey>& known);

} // namespace raystack
