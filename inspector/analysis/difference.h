// Compares two captures by their structure. Devices, launch shapes, thread numbers and the places of
// source files have no say.
#pragma once

#include "analysis/findings.h"
#include "analysis/image_difference.h"
#include "analysis/output_difference.h"
#include "analysis/track_difference.h"

namespace raystack {

struct CaptureDifference : TrackDifference {
    // Of two programs. Images and arrays are listed if both hold them, equal or not.
    std::vector<ImageDifference> images;
    std::vector<OutputDifference> outputs;
    std::vector<Finding> only_in_a, only_in_b;

    std::vector<std::string> notes; ///< what could not be compared

    bool equal() const;
};

/// Tracks pair by pixel, sample and order: kernels with kernels and host code with host code, unless one
/// capture has nothing but host code. Captures of one pixel each pair whichever pixels those are.
CaptureDifference compare_captures(const Capture& a, const Capture& b, const DiffOptions& options = {});

/// Only the images and `Tracked` arrays that two programs left.
CaptureDifference compare_results(const ProgramRun& a, const ProgramRun& b, double tolerance);

} // namespace raystack
