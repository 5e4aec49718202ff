// What a kernel calls to wait or to stop. In host code there is one thread, and nobody to wait for.
#undef NDEBUG // for glibc's declaration of __assert_fail

#include "scheduler.h"

#include <device_atomic_functions.h>
#include <device_functions.h>
#include <device_launch_parameters.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

#undef __assert_fail

using namespace raystack::emulate;

namespace {

Votes sync_block(int predicate) {
    Scheduler* scheduler = Scheduler::in_kernel();
    return scheduler != nullptr ? scheduler->sync_block(predicate != 0) : Votes{predicate != 0 ? 1U : 0U, 1};
}

} // namespace

void raystack::emulate::before_atomic() {
    if (Scheduler* scheduler = Scheduler::in_kernel()) scheduler->before_atomic();
}

void __syncthreads() {
    sync_block(0);
}
int __syncthreads_count(int predicate) {
    return static_cast<int>(sync_block(predicate).yes);
}
int __syncthreads_or(int predicate) {
    return sync_block(predicate).yes != 0 ? 1 : 0;
}

int __syncthreads_and(int predicate) {
    const Votes votes = sync_block(predicate);
    return votes.yes == votes.all ? 1 : 0;
}

void __syncwarp(unsigned mask) {
    if (Scheduler* scheduler = Scheduler::in_kernel()) scheduler->sync_warp(mask);
}

void __nanosleep(unsigned) {
    if (Scheduler* scheduler = Scheduler::in_kernel()) scheduler->yield();
}

long long clock64() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void __trap() {
    if (Scheduler* scheduler = Scheduler::in_kernel()) scheduler->fail(cudaErrorLaunchFailure);
    std::abort();
}

void raystack_assert_fail(const char* condition, const char* file, unsigned line,
                          const char* function) noexcept {
    Scheduler* scheduler = Scheduler::in_kernel();
    if (scheduler == nullptr) __assert_fail(condition, file, line, function);
    std::fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", file,
                 line, function, blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z,
                 condition);
    scheduler->fail(cudaErrorAssert);
}
