#pragma once

#include "analysis/findings.h"
#include "analysis/sample_view.h"

#include <memory>

namespace raystack::gui {

/// A capture, with what takes a pass over all its events and so is worked out off the UI thread.
struct AnalysedCapture {
    Capture capture;
    std::vector<Finding> findings;
    std::vector<WholeSample> joined;
    int telling_track = 0; ///< the first with the earliest finding that any holds, or else with the most rays
    std::optional<std::size_t> telling_step; ///< that finding
    std::string verdict; ///< why `capture.verified` is not true, if more can be said than that

    /// What "track" means to the inspection and the panels.
    SampleView samples() const { return {capture, joined}; }
};

using SharedCapture = std::shared_ptr<const AnalysedCapture>;

SharedCapture analyse(Capture capture);

} // namespace raystack::gui
