#pragma once

#include "capture/capture.h"

#include <functional>
#include <string_view>

namespace raystack {

/// A debug buffer as it was read back from a device.
struct Recording {
    std::vector<probe::Site> sites;
    std::vector<probe::Record> records; ///< each thread's in order, and interleaved with the others'
    std::uint64_t dropped = 0;
};

/// What only the recorded program knows.
struct Naming {
    /// The name behind a `Label`. Without this function it is shown as "table index".
    std::function<std::string(std::string_view table, std::uint32_t index)> label;
    /// Taken off the front of source paths, so that a capture reads the same wherever it was built.
    std::string source_root;
};

/// Fills in a capture's sites, tracks and `dropped`. The result does not depend on how threads interleaved.
Capture to_capture(const Recording& recording, const Naming& naming = {});

} // namespace raystack
