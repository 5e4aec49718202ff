#include "probe/workspace.h"

#include "support/error.h"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>

namespace raystack::cli {
namespace {

constexpr std::array stop_signals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
std::atomic<bool> stop{false};

void raise_flag(int /*signal*/) {
    stop = true;
}

/// A signal that is ignored, as under nohup, stays so.
void handle_stop_signals(void (*handler)(int)) {
    for (const int signal : stop_signals)
        if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
}

} // namespace

Workspace::Workspace() {
    const char* chosen = std::getenv("TMPDIR");
    const std::filesystem::path parent = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
    std::string name = std::filesystem::absolute(parent / "raystack-XXXXXX");
    handle_stop_signals(raise_flag);
    if (mkdtemp(name.data()) == nullptr)
        throw DeviceError("cannot make a temporary folder: " + std::generic_category().message(errno),
                          parent);
    path_ = name;
}

Workspace::~Workspace() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
    handle_stop_signals(SIG_DFL);
}

bool asked_to_stop() {
    return stop;
}

} // namespace raystack::cli
