// A Stack or an Array as it stood at some step.
#pragma once

#include "analysis/value.h"

namespace raystack {

struct SlotContents {
    int index = 0;
    std::vector<WatchedValue> fields; ///< named as in "[2].d"
};

bool is_unset(const Scalar& scalar);

struct Snapshot {
    Site site; ///< of the access that it was taken before
    int size = 0;
    int capacity = 0;
    std::vector<SlotContents> slots; ///< at most 16, around the one accessed
    std::size_t focus = 0;           ///< the one of them that a Finding at the step most likely concerns
};

/// The last one that the thread began at or before that step. Only a user's program records these.
std::optional<Snapshot> snapshot_before(const Capture& capture, const Track& track, std::size_t step);

} // namespace raystack
