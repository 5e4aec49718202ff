#include "import/reader_process.h"

#include "import/model_stream.h"
#include "scene/limits.h"
#include "support/error.h"

#include <fmt/core.h>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>
#include <memory>

namespace raystack {
namespace {

void lower_limit(int resource, rlim_t value) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, value);
    setrlimit(resource, &limit);
}

std::uint64_t mapped_bytes() {
    std::uint64_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return pages * sysconf(_SC_PAGESIZE);
}

Reading attempt_reading(const std::function<Model()>& read, Allowance allowance) try {
    return read();
} catch (const InputError& error) {
    return error;
} catch (const std::bad_alloc&) {
    return InputError(
        fmt::format("reading it takes more memory than the limit of {} MiB for a file of its size",
                    allowance.bytes >> 20));
} catch (const std::exception& error) {
    return InputError(fmt::format("cannot read the model: {}", error.what()));
}

[[noreturn]] void be_reader(const std::function<Model()>& read, Allowance allowance, pid_t parent, int out) {
    prctl(PR_SET_PDEATHSIG, SIGKILL); // the editor cancels an import by killing the parent
    if (getppid() != parent) _exit(1);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, allowance.seconds);
    lower_limit(RLIMIT_AS, mapped_bytes() + allowance.bytes);
    try {
        send_reading(attempt_reading(read, allowance), fdopen(out, "wb"));
    } catch (...) { // nothing may unwind into the copy of the caller
        _exit(1);
    }
    _exit(0);
}

/// Ends the child and collects it, however the parent leaves.
class Child {
public:
    explicit Child(pid_t id) : id_(id) {}
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        if (id_ <= 0) return;
        kill(id_, SIGKILL);
        wait();
    }

    /// The signal that ended it, or 0.
    int wait() {
        int status = 0;
        while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
        }
        id_ = 0;
        return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    }

private:
    pid_t id_;
};

[[noreturn]] void fail_to_start(int code) {
    throw DeviceError(fmt::format("cannot start a process to read a model: {}", std::strerror(code)));
}

} // namespace

Allowance Allowance::for_file(std::uint64_t size) {
    return {limits::reader_bytes + size * limits::reader_bytes_per_byte,
            limits::reader_seconds + size / limits::reader_bytes_per_second};
}

Model read_apart(const std::function<Model()>& read, Allowance allowance) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_start(errno);
    const auto close_file = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close_file)> in(fdopen(ends[0], "rb"), close_file);
    const pid_t parent = getpid();
    const pid_t id = in ? fork() : -1;
    const int code = errno;
    if (id == 0) be_reader(read, allowance, parent, ends[1]);
    close(ends[1]);
    if (id < 0) fail_to_start(code);

    Child child(id);
    if (std::optional<Reading> reading = receive_reading(in.get())) {
        if (const auto* error = std::get_if<InputError>(&*reading))
            throw InputError(error->cause(), {}, error->line());
        return std::get<Model>(std::move(*reading));
    }
    const int signal = child.wait();
    if (signal == SIGXCPU)
        throw InputError(fmt::format("reading it takes longer than the limit of {} s for a file of its size",
                                     allowance.seconds));
    if (signal == SIGKILL) throw InputError("its reader was killed, perhaps for want of memory");
    throw InputError(fmt::format("its reader crashed ({}): the file is probably damaged",
                                 signal != 0 ? strsignal(signal) : "no signal"));
}

} // namespace raystack
