// Runs two builds of a program, and looks for the first difference between them.
#pragma once

#include "probe/runner.h"
#include "report/difference_report.h"

namespace raystack::cli {

/// In what the two printed, images aside.
struct TextDifference {
    std::size_t line = 0;            ///< from 1
    std::optional<std::string> a, b; ///< nothing if that one printed fewer lines
    bool reordered = false;          ///< they printed the same lines
};

struct Comparison {
    SideNames names;
    bool disabled = false; ///< B has no probe, and so only results are compared
    Run b;
    CaptureDifference difference;
    std::optional<TextDifference> printed;
    bool ended_alike = true;
    bool followed_results =
        false; ///< these are second runs, of the pixel or thread where the results differed

    bool equal() const { return difference.equal() && !printed && ended_alike; }
};

struct Rivals {
    const Runner& a;
    const Runner& b;
    SideNames names;
    bool disabled = false;
    DiffOptions options;
};

/// `a` is the first build's run. If that names nobody, and only the results differ, both are run again on
/// the pixel or thread that those point to, and `a` is replaced.
Comparison compare_builds(const Rivals& rivals, Run& a);

} // namespace raystack::cli
