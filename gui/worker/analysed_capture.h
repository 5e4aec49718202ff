#pragma once

#include "analysis/findings.h"
#include "capture/capture.h"

#include <memory>

namespace raystack::gui {

/// A capture, with what takes a pass over all its events and so is worked out off the UI thread.
struct AnalysedCapture {
    Capture capture;
    std::vector<Finding> findings;
    int telling_track = 0; ///< the first with the earliest finding, or else the first with the most rays
};

using SharedCapture = std::shared_ptr<const AnalysedCapture>;

SharedCapture analyse(Capture capture);

} // namespace raystack::gui
