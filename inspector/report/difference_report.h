// Differences between captures and between images, for a person and in JSON.
#pragma once

#include "analysis/difference.h"
#include "report/json_report.h"

namespace raystack {

/// What to call the two sides: "cpu" and "cuda".
struct SideNames {
    std::string a = "A";
    std::string b = "B";
};

/// "watched t", "traced a shadow ray", "ended".
std::string describe_step(const std::optional<Step>& step);

std::string text_report(const CaptureDifference& difference, const SideNames& names);
std::string text_report(const ImageDifference& difference, const SideNames& names);

/// `first` is null only if they are equal: failing a value, it tells of the branch, the pixel, the element
/// or the finding.
Json json_report(const CaptureDifference& difference);
Json json_report(const ImageDifference& difference);

} // namespace raystack
