// Captures and findings in the JSON of the command line's contract.
#pragma once

#include "analysis/findings.h"
#include "capture/capture.h"
#include "support/error.h"

#include <nlohmann/json_fwd.hpp>

namespace raystack {

using Json = nlohmann::ordered_json;

/// A number that reads back to the same bits, as a float or through a double; or "nan", "inf" or "-inf".
Json json_number(float number);
Json json_numbers(const Float3& vector);

/// A number as above, a bool or a text; a pointer in hexadecimal; or "unset".
Json json_of_scalar(const Scalar& scalar);
Json json_of_value(const WatchedValue& value);

/// {"error": {"message", "file", "line"}}.
Json json_report(const Error& error);

Json json_report(const std::vector<Finding>& findings);

/// Every sample is listed. With `detail`, only that one shows its rays.
Json json_report(const Capture& capture, std::optional<int> detail = {});

} // namespace raystack
