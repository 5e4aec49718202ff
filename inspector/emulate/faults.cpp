#include "faults.h"

#include "pages.h"
#include "per_thread.h"
#include "scheduler.h"

#include <device_launch_parameters.h>

#include <csignal>
#include <cstdio>

namespace raystack::emulate {
namespace {

struct sigaction earlier_actions[NSIG];

void pass_on(int number, siginfo_t* info, void* context) {
    const struct sigaction& earlier = earlier_actions[number];
    const bool sent = info->si_code <= 0;
    if (earlier.sa_handler == SIG_IGN && sent) return;
    const bool has_handler = earlier.sa_handler != SIG_DFL && earlier.sa_handler != SIG_IGN;
    if (!has_handler || (earlier.sa_flags & SA_RESETHAND) != 0) {
        // On return the instruction faults again, and meets the earlier action.
        sigaction(number, &earlier, nullptr);
        if (sent) raise(number);
    } else if ((earlier.sa_flags & SA_SIGINFO) != 0) {
        earlier.sa_sigaction(number, info, context);
    } else {
        earlier.sa_handler(number);
    }
}

void on_fault(int number, siginfo_t* info, void* context) {
    Scheduler* scheduler = Scheduler::in_kernel();
    if (scheduler == nullptr || info->si_code <= 0) return pass_on(number, info, context);
    if (number == SIGILL) scheduler->fail(cudaErrorIllegalInstruction);
    if (number != SIGFPE) scheduler->fail(cudaErrorIllegalAddress);
    // The signal comes from the kernel's own division, so it has not interrupted stdio.
    std::fprintf(stderr,
                 "Emulation: block [%u,%u,%u], thread [%u,%u,%u] divided an integer by zero, or overflowed a "
                 "division. A GPU would go on with an unspecified value.\n",
                 blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z);
    scheduler->fail(cudaErrorLaunchFailure);
}

bool install_handlers() {
    struct sigaction action{};
    action.sa_sigaction = on_fault;
    // The handler leaves by switching stacks, which would not unblock the signal.
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE})
        sigaction(number, &action, &earlier_actions[number]);
    return true;
}

/// Where the handler runs when a kernel has used up its own stack. One that the program has set up is kept.
class SignalStack {
public:
    SignalStack() {
        if ((current().ss_flags & SS_DISABLE) == 0) return;
        stack_t stack{};
        stack.ss_sp = pages_.data();
        stack.ss_size = pages_.size();
        sigaltstack(&stack, nullptr);
    }

    ~SignalStack() {
        if (current().ss_sp != pages_.data()) return;
        stack_t none{};
        none.ss_flags = SS_DISABLE;
        sigaltstack(&none, nullptr);
    }

private:
    static stack_t current() {
        stack_t stack{};
        sigaltstack(nullptr, &stack);
        return stack;
    }

    Pages pages_{256 << 10, 1};
};

} // namespace

void catch_kernel_faults() {
    [[maybe_unused]] static const bool installed = install_handlers();
    per_thread<SignalStack>();
}

} // namespace raystack::emulate
