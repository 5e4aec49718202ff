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

std::string program_text(const Capture& capture, std::optional<int> detail);

} // namespace raystack
