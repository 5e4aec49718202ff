#include "shell/reconnect.h"

#include "commands/commands.h"
#include "probe/workspace.h"
#include "remote/login.h"
#include "shell/kernel_failure.h"
#include "shell/output.h"
#include "shell/progress.h"

#include <fmt/core.h>

#include <thread>

namespace raystack::cli {

ExitCode run_reconnecting(Command& command, Arguments arguments) {
    constexpr double patience = 600, longest_pause = 30;
    int logins = 0;
    double pause = 0;
    for (Stopwatch since_lost;;) {
        try {
            return run_explaining_kernels(command, arguments);
        } catch (const LinkDown& down) {
            if (logins != remote::Login::count()) {
                logins = remote::Login::count();
                since_lost = {};
                pause = 0.5;
            }
            // The editor sees to its own worker.
            if (logins == 0 || &command == run_serve || since_lost.seconds() > patience ||
                was_interrupted() || asked_to_stop())
                throw;
            pause = std::min(2 * pause, longest_pause);
            print_warnings({fmt::format("{}; trying again in {:g} s", down.cause(), pause)});
        }
        std::this_thread::sleep_for(Seconds(pause));
        arguments.long_job.reconnected = true;
    }
}

} // namespace raystack::cli
