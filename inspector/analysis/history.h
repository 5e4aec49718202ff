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

/// The names that values can be followed by, in the order of their first use. A Tracked array counts as one.
std::vector<std::string> value_names(const Capture& capture);

/// What `value_names` calls the event's values, in the order of `step_values`.
std::vector<std::string_view> value_names(const Capture& capture, const Event& event);

/// The steps that record a value of that name, which `value_named` then decodes.
std::vector<std::size_t> steps_naming(const Capture& capture, const Track& track, std::string_view name);
WatchedValue value_named(const Capture& capture, const Track& track, std::size_t step, std::string_view name);

} // namespace raystack
