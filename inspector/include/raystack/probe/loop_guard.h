#pragma once

#include <raystack/probe/events.h>

namespace raystack {

/// Ends a loop that would not: `while (more() && guard.turn())`.
class LoopGuard {
public:
    RS_DEVICE explicit LoopGuard(int limit) : limit_(limit) {}

    /// True `limit` times. After that it reports a finding, and is false.
    RS_DEVICE bool turn(SourceLine where = SourceLine::here()) {
        if (RS_UNLIKELY(turns_ >= limit_)) {
            probe::report({"loop", where}, FindingKind::RunawayLoop, limit_);
            return false;
        }
        ++turns_;
        return true;
    }

private:
    int limit_;
    int turns_ = 0;
};

} // namespace raystack
