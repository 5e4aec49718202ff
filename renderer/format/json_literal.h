// From what a file says to a parameter's ParameterValue.
#pragma once

#include "format/json_tree.h"
#include "scene/declaration.h"

#include <optional>
#include <string>

namespace raystack {

/// Nothing if the JSON is not of that type. Ranges are not checked, and a path is left as it was written.
std::optional<ParameterValue> to_value(const JsonValue& json, ValueType type);

/// The JSON as a message quotes it, with anything long or nested cut short.
std::string excerpt(const JsonValue& json);

} // namespace raystack
