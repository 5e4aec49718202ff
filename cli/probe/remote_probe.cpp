#include "probe/remote_probe.h"

#include "probe/mirror.h"
#include "probe/workspace.h"
#include "remote/login.h"
#include "remote/probe_host.h"
#include "shell/output.h"
#include "support/file.h"

#include <raystack/probe/host/frames.h>

#include <unistd.h>

namespace raystack::cli {
namespace {

namespace fs = std::filesystem;

remote::RunProbe request_for(const Arguments& arguments, const std::set<fs::path>& files,
                             remote::Login& login) {
    remote::RunProbe run{.words = arguments.words,
                         .folder = fs::current_path(),
                         .outputs = files_to_fetch(arguments),
                         .builds = arguments.probe.builds.value_or(""),
                         .live = arguments.probe.live.value_or("")};
    for (const fs::path& file : files) {
        run.files.push_back({login.offer({share(SourceData{{{file, read_file(file)}}})}),
                             access(file.c_str(), X_OK) == 0,
                             fs::last_write_time(file).time_since_epoch().count()});
    }
    return run;
}

/// The server writes nothing here but what was asked for.
void accept_file(const remote::RunProbe& run, const remote::ProbeFile& file) {
    const fs::path live = run.live;
    const bool is_frame = !live.empty() && (file.path == live / probe::live_frame_file ||
                                            file.path == live / probe::live_answer_file);
    if (!is_frame && std::ranges::count(run.outputs, file.path) == 0)
        throw DeviceError("the server sent a file that was not asked for", file.path);
    write_file(file.path, file.bytes);
}

} // namespace

ExitCode probe_remotely(const Arguments& arguments) {
    const std::set<fs::path> files = files_to_send(arguments);
    remote::Login login(arguments.options.remote, {});
    print_warnings(login.hello().warnings);
    const remote::RunProbe run = request_for(arguments, files, login);
    ask(login.link(), run);

    const Workspace catches_signals;
    const fs::path request_file = fs::path(run.live) / probe::live_request_file;
    for (bool stopping = false;;) {
        if (asked_to_stop() && !std::exchange(stopping, true)) ask(login.link(), remote::StopProbe{});
        if (const auto terms = run.live.empty() ? std::nullopt : remote::take_file(request_file))
            ask(login.link(), remote::ProbeFile{request_file, *terms});
        const std::optional<remote::Response> response = login.next_response(Seconds(0.005));
        if (!response) continue;
        if (const auto* file = std::get_if<remote::ProbeFile>(&*response)) {
            accept_file(run, *file);
            continue;
        }
        const auto& [code, printed] = std::get<remote::ProbeEnded>(*response);
        login.await_end();
        print(printed);
        for (const ExitCode known : {Done, Found, BadInput, Interrupted})
            if (code == known) return known;
        return ProgramFailure;
    }
}

} // namespace raystack::cli
