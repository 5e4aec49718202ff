// Runs a probed program, and gathers all that it left.
#pragma once

#include "capture/capture.h"
#include "probe/probe_arguments.h"
#include "support/error.h"
#include "support/process.h"

namespace raystack::cli {

struct Run {
    std::vector<std::string> command;
    Request request;
    Ending ending;
    std::string printed;          ///< its standard output, less an image
    std::string printed_image;    ///< "64x48", if there was one
    bool reached_probe = false;   ///< if not, the capture holds no more than an image, and cannot be saved
    Capture capture;              ///< `program` is always set
    std::optional<Error> failure; ///< it crashed, hung or gave an exit code, or a launch failed
};

struct Runner {
    const ProbeArguments& arguments;
    std::vector<std::string> command;
    std::filesystem::path journal; ///< where the program is told to write

    /// Runs it again, with a larger buffer, while records are dropped. Throws InputError if it cannot be
    /// started.
    Run run(Request request) const;
};

} // namespace raystack::cli
