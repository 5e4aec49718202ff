#include "support/process.h"

#include "support/stopwatch.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <utility>

namespace raystack {
namespace {

constexpr std::size_t most_bytes_kept = std::size_t{1} << 29;

struct Pipe {
    Pipe() {
        if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        for (const int end : ends) close(end);
    }

    std::array<int, 2> ends{};
};

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t index = 0; index < words.size(); ++index) pointers[index] = words[index].data();
    return pointers;
}

std::vector<std::string> environment_with(const std::map<std::string, std::string>& added) {
    std::vector<std::string> entries;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string text = *entry;
        if (!added.contains(text.substr(0, text.find('=')))) entries.push_back(text);
    }
    for (const auto& [name, value] : added) entries.emplace_back(name).append("=").append(value);
    return entries;
}

class Child {
public:
    explicit Child(const Invocation& invocation) {
        std::vector<std::string> words = invocation.command;
        std::vector<std::string> environment = environment_with(invocation.environment);
        const std::vector<char*> argv = pointers_to(words);
        const std::vector<char*> envp = pointers_to(environment);

        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        if (invocation.shares_input && isatty(STDIN_FILENO) == 0) {
            lseek(STDIN_FILENO, 0, SEEK_SET);
        } else {
            posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        }
        posix_spawn_file_actions_adddup2(&actions, out_.ends[1], STDOUT_FILENO);
        if (!invocation.shares_errors)
            posix_spawn_file_actions_adddup2(&actions, err_.ends[1], STDERR_FILENO);
        if (!invocation.folder.empty())
            posix_spawn_file_actions_addchdir_np(&actions, invocation.folder.c_str());
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        const int error = posix_spawnp(&id_, argv[0], &actions, &attributes, argv.data(), envp.data());
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&actions);
        if (error != 0) throw std::system_error(error, std::generic_category());
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        if (id_ != 0) finish();
    }

    pid_t id() const { return id_; }

    /// Leaves it to be reaped, so that its id still names the group.
    bool has_ended() const {
        siginfo_t info{};
        return waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
    }

    /// Kills what is left of the group, and gives the child's status.
    int finish() {
        kill(-id_, SIGKILL);
        kill(id_, SIGKILL); // it may have left the group
        int status = 0;
        while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
        }
        id_ = 0;
        return status;
    }

    /// Whether there was anything to read within that time.
    bool read_output(Ending& ending, int milliseconds) const {
        std::array<pollfd, 2> streams{{{out_.ends[0], POLLIN}, {err_.ends[0], POLLIN}}};
        if (poll(streams.data(), streams.size(), milliseconds) <= 0) return false;
        std::array<char, 65536> buffer;
        for (const pollfd& stream : streams) {
            const ssize_t count = stream.revents != 0 ? read(stream.fd, buffer.data(), buffer.size()) : 0;
            if (count <= 0) continue;
            std::string& text = stream.fd == out_.ends[0] ? ending.out : ending.err;
            const std::size_t kept = std::min<std::size_t>(count, most_bytes_kept - text.size());
            ending.overflowed |= std::cmp_less(kept, count);
            text.append(buffer.data(), kept);
        }
        return true;
    }

private:
    Pipe out_, err_; // both ends stay open here, so that a poll waits even if the child closes its own
    pid_t id_ = 0;
};

/// Passes a stream on by whole lines. It falls silent at an image or other binary data.
class Relay {
public:
    void follow(std::string_view text, bool ended) {
        while (!silent_ && passed_ < text.size()) {
            const std::size_t end = text.find('\n', std::max(passed_, searched_));
            searched_ = std::min(end, text.size());
            if (end == std::string_view::npos && !ended) return;
            std::string_view line = text.substr(passed_, searched_ + 1 - passed_);
            passed_ += line.size();
            silent_ = opens_image(line) || line.find('\0') != std::string_view::npos;
            if (silent_) line = "(an image, or other data)\n";
            std::fwrite(line.data(), 1, line.size(), stderr);
        }
    }

private:
    static bool opens_image(std::string_view line) {
        const std::string_view word = line.substr(0, line.find_first_of(" \r\n"));
        return word == "P2" || word == "P3" || word == "P5" || word == "P6" || word == "PF" || word == "Pf" ||
               word == "\x89PNG";
    }

    std::size_t passed_ = 0, searched_ = 0;
    bool silent_ = false;
};

} // namespace

Ending run_process(const Invocation& invocation) {
    Ending ending;
    Child child(invocation);
    Relay out, err;
    const auto relay = [&](bool ended) {
        if (!invocation.relays) return;
        out.follow(ending.out, ended);
        err.follow(ending.err, ended);
    };
    for (const Stopwatch watch; !ending.timed_out && !ending.interrupted && !child.has_ended();) {
        child.read_output(ending, 10);
        relay(false);
        if (invocation.meanwhile) invocation.meanwhile(child.id());
        ending.timed_out = invocation.time_limit && watch.seconds() > *invocation.time_limit;
        ending.interrupted = invocation.should_stop && invocation.should_stop();
    }
    const int status = child.finish();
    for (const Stopwatch watch; child.read_output(ending, 0) && watch.seconds() < 1;) {
    }
    relay(true);
    if (WIFEXITED(status)) {
        ending.exit_code = WEXITSTATUS(status);
        ending.timed_out = false;
    } else {
        ending.signal = WTERMSIG(status);
    }
    return ending;
}

} // namespace raystack
