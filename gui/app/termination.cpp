#include "app/termination.h"

#include <QCoreApplication>

#include <sys/eventfd.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <tuple>

namespace raystack::gui {
namespace {

constexpr std::array endings = {SIGTERM, SIGHUP, SIGINT};

/// A signal handler is a plain function, so what it needs is kept here.
volatile std::sig_atomic_t received = 0;
int bell = -1;

void ring(int number) {
    received = number;
    std::signal(number, SIG_DFL);
    const std::uint64_t once = 1;
    std::ignore = write(bell, &once, sizeof once);
}

/// One that is ignored, as under nohup, stays ignored.
void handle_endings(void (*handler)(int)) {
    for (const int number : endings)
        if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
}

} // namespace

OrderlyTermination::OrderlyTermination() {
    bell = eventfd(0, EFD_CLOEXEC);
    if (bell < 0) return;
    notifier_.setSocket(bell);
    notifier_.setEnabled(true);
    QObject::connect(&notifier_, &QSocketNotifier::activated, &notifier_, [] { QCoreApplication::exit(); });
    handle_endings(ring);
}

OrderlyTermination::~OrderlyTermination() {
    if (bell < 0) return;
    handle_endings(SIG_DFL);
    notifier_.setEnabled(false);
    close(bell);
    if (received != 0) std::raise(received);
}

} // namespace raystack::gui
