// Whom to capture.
#pragma once

#include "analysis/findings.h"
#include "probe/runner.h"

namespace raystack::cli {

/// `base`, turned to the finding's pixel if it has one, and otherwise to its thread and launch.
Request request_for(const Finding& finding, const Capture& capture, Request base);

/// Runs the program for the choice on the command line: twice, if that is the first finding or failure.
Run run_chosen(const Runner& runner, const Request& request);

/// Says what there is, if the program never reached the probe or has nothing that the request names.
std::optional<InputError> find_mismatch(const Run& run);

} // namespace raystack::cli
