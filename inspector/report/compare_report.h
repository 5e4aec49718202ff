// Comparisons of whole frames, for a person and in JSON.
#pragma once

#include "find/bias.h"
#include "find/changes.h"
#include "report/difference_report.h"

namespace raystack {

/// "0.012%", "3.1%" or "250%"; with `sign`, "+3.1%".
std::string percent_text(double share, bool sign = false);

/// A pixel's `relative_change`: a percentage, or "2e-07" where that is rounding.
std::string change_text(float change);

/// "x[1] at path.cu:80, 0.5 against 0.50000006, 1 ULP".
std::string describe(const ValuePair& values);

/// "occluded flips at path.cu:65".
std::string describe(const Cause& cause);

/// How many of its pixel's samples differ, and which.
std::string samples_text(const Cause& cause);

/// How many pixels changed, and how many of those by more than rounding.
std::string verdict_of(const Changes& changes);

/// "+3.1%", "red -5.0%" if the channels disagree, or "not finite".
std::string bias_text(const BiasedRegion& region);

/// "12", or "exact" for a gap that has no noise.
std::string sigmas_text(const BiasedRegion& region);

std::string verdict_of(const BiasReport& report);

/// The whole frame's ratio in its plainest channel, with its interval.
std::string frame_text(const BiasReport& report);

/// How small a bias could have been seen.
std::string sensitivity_text(const BiasReport& report);

std::string text_report(const Cause& cause, const SideNames& names);
std::string text_report(const Changes& changes, const SideNames& names);
std::string text_report(const BiasReport& report);

Json json_report(const Cause& cause);
Json json_report(const Changes& changes);
Json json_report(const BiasReport& report);

} // namespace raystack
