#include "shell/progress.h"

#include <fmt/core.h>

#include <unistd.h>

#include <atomic>
#include <cmath>
#include <csignal>

namespace raystack::cli {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<Clock::time_point> first_interrupt; ///< zero until there is one

/// `timeout` and launchers signal a process and then its group, and that is one request, not two.
void on_interrupt(int signal) {
    const Clock::time_point now = Clock::now();
    Clock::time_point first;
    if (first_interrupt.compare_exchange_strong(first, now) || now - first < std::chrono::milliseconds(300))
        return;
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// "21:14".
std::string clock_time(double seconds) {
    const long long whole = std::llround(seconds);
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

} // namespace

bool was_interrupted() {
    return first_interrupt.load() != Clock::time_point{};
}

Progress::Progress(const char* verb) : verb_(verb), on_terminal_(isatty(STDERR_FILENO) != 0) {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, on_interrupt);
}

Progress::~Progress() {
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, was_interrupted() ? on_interrupt : SIG_DFL);
    if (on_terminal_) std::fputs("\r\033[K", stderr);
}

void Progress::draw(double done, const std::string& detail) {
    const double seconds = elapsed_.seconds();
    if (on_terminal_ && done > 0 && seconds >= next_drawing_) {
        constexpr int width = 30;
        fmt::print(stderr, "\r{} [{:<{}}] {:3.0f}%  {}{} left\033[K", verb_,
                   std::string(static_cast<std::size_t>(done * width), '#'), width, 100 * done, detail,
                   clock_time(seconds * (1 - done) / done));
        next_drawing_ = seconds + 0.1;
    }
}

bool Progress::proceed(double done) {
    draw(done, "");
    return !was_interrupted();
}

bool Progress::proceed(const Schedule& schedule) {
    draw(schedule.progress(), fmt::format("{} spp  ", schedule.samples()));
    return !schedule.finished() && !(was_interrupted() && schedule.is_even() && schedule.samples() > 0);
}

} // namespace raystack::cli
