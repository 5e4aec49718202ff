// What `raystack probe` prints.
#pragma once

#include "probe/against.h"
#include "report/look_report.h"

namespace raystack::cli {

struct ProbeResult {
    Run run;
    std::optional<Comparison> comparison;
    std::optional<int> sample;          ///< the one to show in detail
    std::optional<std::string> history; ///< the value to follow
    Questions questions;
};

Json json_report(const ProbeResult& result);
std::string text_report(const ProbeResult& result);

} // namespace raystack::cli
