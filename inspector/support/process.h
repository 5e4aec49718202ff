// Runs another program to its end, without a shell.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace raystack {

struct Invocation {
    std::vector<std::string> command; ///< the first word is looked up on the PATH unless it has a slash
    std::map<std::string, std::string> environment; ///< added to this process's
    std::optional<double> time_limit;
    bool shares_input = false; ///< our standard input, unless that is a terminal; a file, from its start
    bool relays = false;       ///< what it prints goes to our standard error too, up to any image
    std::function<bool()> should_stop;
    std::string folder;         ///< to run in, if not ours
    bool shares_errors = false; ///< its standard error is ours, and none of it is kept
    /// Called every few milliseconds while it runs, with its process id.
    std::function<void(int)> meanwhile;
};

struct Ending {
    std::optional<int> exit_code; ///< unless a signal ended it
    std::optional<int> signal;
    bool timed_out = false;
    bool interrupted = false; ///< by `should_stop`
    std::string out, err;
    bool overflowed = false; ///< it printed more than the 512 MiB that are kept of a stream
};

/// The program gets a process group of its own, none of which outlives the call. Throws std::system_error if
/// it cannot be started.
Ending run_process(const Invocation& invocation);

} // namespace raystack
