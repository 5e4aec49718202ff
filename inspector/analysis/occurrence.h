// What one Finding event means.
#pragma once

#include "analysis/value.h"

#include <string_view>

namespace raystack {

/// One of the two threads of a race.
struct Party {
    ThreadId thread;
    Site site;
    AccessKind access = AccessKind::Read;
    std::uint64_t index = 0; ///< the thread's, over its launch
};

struct Element {
    std::string array;
    std::int64_t index = 0;
};

struct Occurrence {
    FindingKind kind = FindingKind::CheckFailed;
    Site site;
    std::string message;
    ThreadId thread;
    std::optional<Element> element; ///< of a Tracked array
    std::optional<Party> other; ///< of a race. The finding's own site and thread are then the plain writer's
};

/// The contract's word: "stack_overflow".
std::string_view name_of(FindingKind kind);

/// "read", "write" or "atomic".
std::string_view name_of(AccessKind kind);

/// The event at `step` is a Finding.
Occurrence occurrence_at(const Capture& capture, const Track& track, std::size_t step);

/// What `--thread` takes: the thread's index over its whole launch.
std::uint64_t index_in_launch(const Capture& capture, const ThreadId& thread);

} // namespace raystack
