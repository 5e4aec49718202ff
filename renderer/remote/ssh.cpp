#include "remote/ssh.h"

#include "support/compilers.h"
#include "support/stopwatch.h"

#include <fmt/core.h>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace raystack::remote {
namespace {

/// All that the login shell is given, and any shell reads it alike. The program's path follows as input,
/// after the mark has shown that no login script is left to eat it. The last `exit` tells a crash from ssh's
/// own 255.
constexpr const char* login_command =
    R"(sh -c 'echo RAYSTACK-LINK; IFS= read -r program; PATH="$PATH:$HOME/.local/bin"; "$program" serve --link; exit $?')";
constexpr std::string_view login_mark = "RAYSTACK-LINK\n";

/// Seconds that a login script may take once it has started to print.
constexpr double longest_script = 30;

constexpr const char* quiet_scripts =
    "have it print only in an interactive shell, as by starting ~/.bashrc with: [[ $- == *i* ]] || return";

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \r\n"), text.size()));
    return text.substr(0, text.find_last_not_of(" \r\n") + 1);
}

std::string_view last_line(std::string_view text) {
    text = trimmed(text);
    return text.substr(text.find_last_of('\n') + 1).substr(0, 200);
}

/// What is there, after waiting that long for it. Nothing at the end of the stream.
std::optional<std::string> read_some(int input, int milliseconds) {
    pollfd source{input, POLLIN, 0};
    if (poll(&source, 1, milliseconds) <= 0) return "";
    std::array<char, 4096> chunk{};
    const ssize_t size = read(input, chunk.data(), chunk.size());
    return size > 0 ? std::optional(std::string(chunk.data(), size)) : std::nullopt;
}

} // namespace

Ssh::Descriptor::~Descriptor() {
    if (fd >= 0) close(fd);
}

Ssh::Child::~Child() {
    if (id == 0) return;
    kill(id, SIGKILL);
    waitpid(id, nullptr, 0);
}

Ssh::Ssh(Address address) : address_(std::move(address)) {
    check_address(address_);
    std::signal(SIGPIPE, SIG_IGN);
    start();
    error_reader_ = std::jthread([this](const std::stop_token& stop) { pass_errors_on(stop); });
    skip_banner();
    const std::string& path = address_.program;
    const std::string line = (path.empty()             ? "raystack"
                              : path.starts_with("~/") ? "." + path.substr(1)
                                                       : path) +
                             '\n';
    if (write(to_.fd, line.data(), line.size()) != std::ssize(line)) explain_end(false);
}

void Ssh::start() {
    const std::optional<std::filesystem::path> ssh = find_program("ssh");
    if (!ssh) throw DeviceError("working on another machine needs ssh; install openssh-client");
    // The user's config may open ports, a terminal or a command of its own, none of which is wanted here.
    const std::array<const char*, 9> words{"ssh",
                                           "-T",
                                           "-x",
                                           "-oClearAllForwardings=yes",
                                           "-oRemoteCommand=none",
                                           "--",
                                           address_.host.c_str(),
                                           login_command,
                                           nullptr};
    std::array<Descriptor, 3> theirs;
    for (int stream = 0; Descriptor* ours : {&to_, &from_, &errors_}) {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0) throw DeviceError("cannot make pipes for ssh");
        ours->fd = ends.at(stream == 0 ? 1 : 0);
        theirs.at(stream).fd = ends.at(stream == 0 ? 0 : 1);
        ++stream;
    }
    const pid_t id = fork();
    if (id < 0) throw DeviceError("cannot start ssh: " + std::generic_category().message(errno));
    child_.id = id;
    if (id != 0) return;

    for (int stream = 0; const Descriptor& end : theirs) dup2(end.fd, stream++);
    // Ctrl+C reaches ssh too, which must live until what is done so far has been fetched.
    std::signal(SIGINT, SIG_IGN);
    std::signal(SIGTERM, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    execv(ssh->c_str(), const_cast<char* const*>(words.data()));
    _exit(255);
}

void Ssh::skip_banner() {
    std::string printed;
    for (Stopwatch since_silence; !printed.ends_with(login_mark);) {
        const std::optional<std::string> more = read_some(from_.fd, 200);
        if (printed.empty()) since_silence = {};
        printed += more.value_or("");
        banner_ = last_line(printed.substr(0, printed.rfind(login_mark)));
        if (!more) explain_end(false);
        if (since_silence.seconds() > longest_script || printed.size() > 1 << 20)
            throw DeviceError(fmt::format(R"(a login script on {} prints "{}" and does not go on; {})",
                                          address_.host, banner_, quiet_scripts));
    }
    if (!banner_.empty())
        warnings_.push_back(
            fmt::format(R"(a login script on {} prints "{}", which is passed over; to be rid of it, {})",
                        address_.host, banner_, quiet_scripts));
}

void Ssh::pass_errors_on(const std::stop_token& stop) {
    constexpr std::size_t kept = 4096;
    while (const std::optional<std::string> more = read_some(errors_.fd, 20)) {
        if (more->empty() && stop.stop_requested()) return;
        std::fwrite(more->data(), 1, more->size(), stderr);
        last_errors_ += *more;
        last_errors_.erase(0, last_errors_.size() - std::min(last_errors_.size(), kept));
    }
}

int Ssh::await_end() {
    for (const Stopwatch watch; child_.id != 0 && watch.seconds() < 2;) {
        if (int status = 0; waitpid(child_.id, &status, WNOHANG) != 0) {
            child_.id = 0;
            if (WIFEXITED(status)) exit_code_ = WEXITSTATUS(status);
        } else {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
    }
    error_reader_ = {};
    return exit_code_;
}

void Ssh::explain_end(bool was_working) {
    const int code = await_end();
    const std::string& host = address_.host;
    const std::string_view words = last_errors_.empty() ? banner_ : last_line(last_errors_);
    const std::string said = words.empty() ? "" : fmt::format(" ({})", words);
    const auto mentions = [this](const char* text) { return last_errors_.find(text) != std::string::npos; };

    if (was_working && code == 255) throw LinkDown(fmt::format("the link to {} was lost", host));
    if (was_working) throw DeviceError(fmt::format("raystack on {} ended with code {}{}", host, code, said));
    if (code == 126 || code == 127)
        throw DeviceError(
            fmt::format("{0} has no program {1} that can be run; install RayStack there, or give the "
                        "path of its bin/raystack, as with --remote-program",
                        host, address_.program.empty() ? "raystack" : address_.program));
    if (code != 255)
        throw DeviceError(
            fmt::format("the login to {0} ended with code {1}{2}; check that `ssh {0} raystack doctor` "
                        "works, and that both machines have the same RayStack",
                        host, code, said));
    if (mentions("Host key verification failed"))
        throw DeviceError(
            fmt::format("ssh does not know the key of {0}, or it has changed; run `ssh {0}` in a "
                        "terminal, and check the key there",
                        host));
    if (mentions("Permission denied (") || mentions("authentication failures"))
        throw DeviceError(
            fmt::format("{0} refused the login{1}; check the user's name, and that `ssh {0}` works in "
                        "a terminal. `ssh-copy-id {0}` installs your key",
                        host, said));
    throw LinkDown(fmt::format(
        "{0} cannot be reached{1}; check the name, and that `ssh {0}` works in a terminal", host, said));
}

} // namespace raystack::remote
