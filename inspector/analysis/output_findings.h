// The findings that no thread reports, because they show only in a program's results.
#pragma once

#include "analysis/findings.h"

namespace raystack {

/// One for each kernel and array that moved by more than rounding when a launch was repeated.
std::vector<Finding> movement_findings(const Capture& capture);

/// NaNs and infinities among the pixels.
std::vector<Finding> image_findings(const PublishedImage& image);

} // namespace raystack
