#pragma once

#include "render/schedule.h"
#include "support/stopwatch.h"

#include <string>

namespace raystack::cli {

/// Whether any Progress has noticed one.
bool was_interrupted();

/// Watches over a long job: draws a bar if standard error is a terminal, and notices Ctrl+C, or the SIGTERM
/// of a scheduler.
class Progress {
public:
    explicit Progress(const char* verb);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// Whether to take another step. After Ctrl+C that is only until every pixel has as many samples as
    /// the next; a second Ctrl+C ends the program.
    bool proceed(const Schedule& schedule);

    /// For work that can stop anywhere. `done` is from 0 to 1.
    bool proceed(double done);

private:
    void draw(double done, const std::string& detail);

    const char* verb_;
    bool on_terminal_;
    Stopwatch elapsed_;
    double next_drawing_ = 0;
};

} // namespace raystack::cli
