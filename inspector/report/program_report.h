// The parts of a report that only a user's program has.
#pragma once

#include "report/json_report.h"

namespace raystack {

/// The launches of one RS_LAUNCH, with the shape of the first.
struct KernelSummary {
    LaunchShape shape;
    std::uint32_t first_launch = 0;
    std::uint64_t launches = 0;
};

/// Without host code.
std::vector<KernelSummary> kernels_of(const Capture& capture);

/// Adds `values`, `histories`, `movements` and the rest.
void add_program_fields(Json& report, const Capture& capture, std::optional<int> detail);

/// What ran, how it ended, and every thread's findings with their evidence.
std::string outcome_text(const Capture& capture);

/// What the chosen threads recorded. Each part starts with an empty line.
std::string values_text(const Capture& capture, std::optional<int> detail);

/// Every value of one track, whatever its rays.
std::string values_text(const Capture& capture, const Track& track);

/// "read 4", "atomic 1 -> 1.125".
std::string access_text(const Capture& capture, const Event& event);

/// Accesses in a row by which one line did one thing in one launch.
struct AccessRun {
    std::size_t first = 0; ///< in the history
    std::string threads;   ///< "threads 0-31"
    std::string deed;      ///< "atomic read 1, 32 times"
    bool is_culprit = false;
};

/// A history of up to `most_single` accesses has a run for each. The one behind the finding is always alone.
std::vector<AccessRun> access_runs(const Capture& capture, const ElementHistory& history,
                                   const Finding* finding, std::size_t most_single);

/// The first that concerns that element, or null.
const Finding* finding_about(const ElementHistory& history, const std::vector<Finding>& findings);

/// A long history is told in runs of like accesses, up to the one behind the finding, which may be null.
std::string element_text(const Capture& capture, const ElementHistory& history, const Finding* finding);

} // namespace raystack
