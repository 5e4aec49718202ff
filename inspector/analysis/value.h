#pragma once

#include "capture/capture.h"

#include <string>
#include <variant>
#include <vector>

namespace raystack {

/// A field that was never written.
struct Unset {
    bool operator==(const Unset&) const = default;
};

/// A pointer.
struct Address {
    std::uint64_t bits = 0;

    bool operator==(const Address&) const = default;
};

using Scalar = std::variant<float, double, std::int64_t, std::uint64_t, bool, std::string, Unset, Address>;

/// A watched value, decoded.
struct WatchedValue {
    Site site;            ///< its name and source line
    std::string scope;    ///< the innermost RS_SCOPE around it
    std::size_t step = 0; ///< its event's index in the track
    std::vector<Scalar> components;
    std::vector<std::string> bits; ///< "0x3f800000" for each component; empty for text
};

/// A word of unknown type is a float if it looks like an ordinary one, and otherwise an integer.
Scalar scalar_from(ScalarType type, std::uint64_t bits);

/// A float of a ray or a colour, which may be unset.
Scalar scalar_from(float number);

/// `event` is a Value, a SlotValue or an Access, which is named "x[3]". Leaves `scope` and `step` to the
/// caller.
WatchedValue decode_value(const Capture& capture, const Event& event);

/// The same for an event of a track, with the further components that follow a long value.
WatchedValue decode_value(const Capture& capture, const Track& track, std::size_t step);

/// Some of a Ray's or a colour's floats, as a value of that name.
WatchedValue decode_floats(const Capture& capture, const Event& event, const char* name, int first,
                           int count);

/// `event` is an Access.
AccessKind access_kind(const Event& event);

/// Every Value of the track, in order, with its scope.
std::vector<WatchedValue> values_in(const Capture& capture, const Track& track);

/// The shortest decimal that reads back to the same bits; "nan", "inf", "-inf" or "unset".
std::string to_text(const Scalar& scalar);

/// A scalar as above, and a vector as "(1, 0.5, 0)".
std::string to_text(const WatchedValue& value);
std::string to_text(const Float3& vector);

/// Rounded to four digits, for summaries.
std::string to_short_text(float number);
std::string to_short_text(const Float3& vector);
std::string to_short_text(const WatchedValue& value);

} // namespace raystack
