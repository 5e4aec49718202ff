// Outliers, near misses and warps, in words and in JSON.
#pragma once

#include "find/near_miss.h"
#include "find/outliers.h"
#include "find/warp.h"
#include "report/json_report.h"

namespace raystack {

/// "just after pdf = 0 (path.cu:70)".
std::string describe_lead(const WatchedValue& lead);

/// "bsdf.pdf = 1.2e-05 at bounce 2 multiplies the throughput by 41".
std::string describe(const Culprit& culprit);
std::string text_report(const std::vector<Outlier>& outliers);
Json json_report(const std::vector<Outlier>& outliers);

/// A name and a value for each of its numbers.
std::vector<std::pair<std::string, std::string>> facts_of(const NearMiss& miss, const MissedRay& ray);
std::string text_report(const NearMiss& miss, const MissedRay& ray);
Json json_report(const NearMiss& miss, const MissedRay& ray);

/// "0-3, 8, 10".
std::string list_lanes(std::uint32_t lanes);
/// "sky (path.cu:91)", or "ends".
std::string describe_turn(const std::optional<Site>& next);

/// Where the other lanes leave the `reference` lane; and, given a site, its value in each at that turn.
std::string text_report(const Warp& warp, int reference, const std::optional<Site>& site, int turn);
Json json_report(const Warp& warp, int reference, const std::optional<Site>& site, int turn);

} // namespace raystack
