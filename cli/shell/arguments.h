#pragma once

#include "options/scene_options.h"
#include "probe/probe_arguments.h"
#include "report/failure_report.h"
#include "shell/look_flags.h"
#include "shell/share_flags.h"

namespace raystack::cli {

/// Of `scan`, `layer`, `warp` and `miss`.
struct FindArguments {
    bool outliers = false;
    std::optional<std::string> name; ///< of a value, a layer or an object
    std::optional<int> bounce;
    std::optional<int> ray;
    std::optional<bool> logarithmic;
};

struct CompareArguments {
    std::string against;
    std::optional<Pixel> pixel;
    std::optional<std::size_t> causes;
};

/// Of `render` and `scan`.
struct LongJobArguments {
    bool resume = false;
    bool reconnected = false; ///< so go on from the checkpoint, if there is one of this work
    std::optional<std::filesystem::path> checkpoint;
    double checkpoint_seconds = 60;
    bool mpi = false;
};

/// The command line, parsed. Each subcommand reads the fields that it declares in parser.cpp.
struct Arguments {
    std::vector<std::string> words; ///< after the subcommand, as they were given
    std::filesystem::path input;
    std::filesystem::path other_input; ///< what `input` is compared with
    std::optional<std::filesystem::path> output;
    SceneOptions options;
    Pixel pixel;
    std::optional<int> sample;
    std::optional<std::array<int, 2>> block;
    int launch_size = 0;
    double tolerance = 0;
    std::optional<std::string> history;
    ProbeArguments probe;
    FindArguments find;
    CompareArguments compare;
    LookArguments look;
    ShareArguments share;
    LongJobArguments long_job;
    bool link = false; ///< of `serve`
};

using Command = ExitCode(const Arguments&);

/// The subcommand to run; null if the help or the version was asked for, and has been printed.
/// Throws InputError on bad usage.
Command* parse(int argc, const char* const* argv, Arguments& arguments);

} // namespace raystack::cli
