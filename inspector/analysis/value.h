#pragma once

#include "capture/capture.h"

#include <string>
#include <variant>
#include <vector>

namespace raystack {

using Scalar = std::variant<float, double, std::int64_t, std::uint64_t, bool, std::string>;

/// A watched value, decoded.
struct WatchedValue {
    Site site;            ///< its name and source line
    std::string scope;    ///< the innermost RS_SCOPE around it
    std::size_t step = 0; ///< its event's index in the track
    std::vector<Scalar> components;
    std::vector<std::string> bits; ///< "0x3f800000" for each component; empty for text
};

/// `event` is a Value of `capture`. Leaves `scope` and `step` to the caller.
WatchedValue decode_value(const Capture& capture, const Event& event);

/// The shortest decimal that reads back to the same bits; "nan", "inf" or "-inf".
std::string to_text(const Scalar& scalar);

/// A scalar as above, and a vector as "(1, 0.5, 0)".
std::string to_text(const WatchedValue& value);
std::string to_text(const Float3& vector);

/// Rounded to four digits, for summaries.
std::string to_short_text(float number);
std::string to_short_text(const Float3& vector);

} // namespace raystack
