// One value, followed through a capture.
#pragma once

#include "analysis/value.h"

namespace raystack {

struct Turn {
    WatchedValue value;
    ThreadId thread;
    std::optional<int> sample;
};

using History = std::vector<Turn>;

/// Every value of that name, track by track; "ray.t", "contribution" and the like count. Throws InputError,
/// listing the names that there are, if there is none.
History history_of(const Capture& capture, const std::string& name, std::optional<int> sample = {});

} // namespace raystack
