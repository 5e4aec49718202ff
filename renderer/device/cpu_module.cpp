// An integrator holds no lock and allocates nothing, so a signal's handler can simply jump out of it.
#include "device/cpu_module.h"

#include "device/kernel_fault.h"

#include <pthread.h>
#include <unistd.h>

#include <csetjmp>
#include <csignal>
#include <cstring>
#include <ctime>
#include <span>

namespace raystack {
namespace {

/// A thread's clock ticks after this much of its own processor time, so a busy machine is not taken for a
/// hang.
constexpr long tick_nanoseconds = 125'000'000;
constexpr int tick_signal = SIGVTALRM;

/// What the handler shares with the thread that it interrupts.
struct Escape {
    sigjmp_buf to;
    volatile int ticks_left; ///< 0 outside an integrator
    volatile int signal;
    volatile std::uintptr_t address;
};
thread_local Escape escape;

void leave_integrator(int signal, siginfo_t* info, void* /*context*/) {
    if (escape.ticks_left == 0) {
        if (signal == tick_signal) return;
        std::signal(signal, SIG_DFL); // not the integrator's doing
        std::raise(signal);
        return;
    }
    escape.ticks_left = signal == tick_signal ? escape.ticks_left - 1 : 0;
    if (escape.ticks_left > 0) return;
    escape.signal = signal;
    escape.address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    siglongjmp(escape.to, 1);
}

/// A thread's clock, and a stack for the handler in case its own has overflowed.
class Watchdog {
public:
    Watchdog() : spare_stack_(std::size_t{1} << 17) {
        struct sigaction action{};
        action.sa_sigaction = leave_integrator;
        action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
        for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, tick_signal})
            sigaction(signal, &action, nullptr);
        const stack_t spare{spare_stack_.data(), 0, spare_stack_.size()};
        sigaltstack(&spare, &former_stack_);

        sigevent event{};
        event.sigev_notify = SIGEV_THREAD_ID;
        event.sigev_signo = tick_signal;
        event._sigev_un._tid = gettid();
        const itimerspec period{{0, tick_nanoseconds}, {0, tick_nanoseconds}};
        if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) != 0 ||
            timer_settime(timer_, 0, &period, nullptr) != 0)
            throw DeviceError("cannot time the kernel: " + std::generic_category().message(errno));
    }
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog() {
        timer_delete(timer_);
        sigaltstack(&former_stack_, nullptr);
    }

private:
    std::vector<char> spare_stack_;
    stack_t former_stack_{};
    timer_t timer_{};
};

bool is_past_the_stack(std::uintptr_t address) {
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return false;
    void* lowest = nullptr;
    std::size_t size = 0;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    constexpr std::uintptr_t slack = 1 << 16;
    return address - (reinterpret_cast<std::uintptr_t>(lowest) - slack) < 2 * slack;
}

std::string describe_escape(float time_limit) {
    const std::uintptr_t address = escape.address;
    switch (escape.signal) {
    case tick_signal: return KernelFault::endless(time_limit);
    case SIGFPE: return "divided an integer by zero";
    case SIGABRT: return "called abort, or failed an assertion";
    case SIGILL:
    case SIGTRAP: return "ran into a trap";
    default:
        if (is_past_the_stack(address)) return "overflowed the call stack, as an endless recursion does";
        return "used an illegal address";
    }
}

} // namespace

CpuModule::CpuModule(const CompiledKernel& compiled) : library_(compiled.file) {
    if (!library_) {
        const std::string why = dlerror();
        std::error_code ignored;
        std::filesystem::remove(compiled.file, ignored); // in case it is damaged
        throw InputError("the compiled kernel cannot be loaded: " + why.substr(why.find(": ") + 2));
    }
    run_sample_ = &library_.get<kernel::RunSample>("raystack_sample");
    const auto list = std::make_unique<kernel::ParameterList>();
    library_.get<void(kernel::ParameterList*)>("raystack_describe")(list.get());
    declare(*list);
    for (const kernel::ParameterEntry& entry : std::span(list->entries, list->count))
        variables_.push_back(const_cast<void*>(entry.address));
}

void CpuModule::store(std::size_t parameter, const void* bytes, std::size_t size) {
    std::memcpy(variables_[parameter], bytes, size);
}

kernel::SampleResult CpuModule::run(const ResidentScene& scene, int x, int y, int sample) const {
    thread_local const Watchdog watchdog;
    if (sigsetjmp(escape.to, 0) != 0) {
        const Rect pixel{x, y, 1, 1};
        throw KernelFault(describe_escape(scene.code.time_limit),
                          {scene.settings, scene.code, {pixel, sample}, pixel});
    }
    escape.ticks_left = static_cast<int>(scene.code.time_limit * (1e9 / tick_nanoseconds)) + 1;
    const kernel::SampleResult result = run_sample_(scene.view, x, y, sample);
    escape.ticks_left = 0;
    return result;
}

} // namespace raystack
