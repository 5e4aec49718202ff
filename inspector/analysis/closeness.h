// When two numbers count as the same, and how far apart they are if not.
#pragma once

#include "analysis/value.h"

namespace raystack {

/// Floating-point numbers agree if they are at most `tolerance` apart; at 0 they need the same bits, so
/// that 0 differs from -0. A NaN agrees with any NaN. Everything else must be equal.
bool agree(const Scalar& a, const Scalar& b, double tolerance);

/// The steps from one to the other through the numbers of their type. Nothing unless both are finite
/// floats, or both finite doubles.
std::optional<std::uint64_t> ulps_between(const Scalar& a, const Scalar& b);

/// Nothing for text, or for what was never set.
std::optional<double> number_of(const Scalar& scalar);

/// The Euclidean one. Nothing unless every component is a number.
std::optional<double> length_of(const WatchedValue& value);

} // namespace raystack
