// Runs one launch: a block at a time, with each unfinished thread of the block on a fibre.
#pragma once

#include "fibre.h"
#include "turns.h"

#include <driver_types.h>
#include <raystack/emulate/launch.h>

namespace raystack::emulate {

class Scheduler {
public:
    Scheduler(const Launch& launch, const std::function<void()>& body);
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;
    ~Scheduler();

    /// Returns the error that ended the launch early, if any. Throws std::bad_alloc.
    cudaError_t run();

    /// The scheduler whose kernel this OS thread is running. Null in host code.
    static Scheduler* in_kernel();

    // Called by the running thread.
    Votes sync_block(bool vote);
    void sync_warp(unsigned mask);
    void before_atomic();
    void yield();
    [[noreturn]] void fail(cudaError_t error);

private:
    struct Thread {
        uint3 index;
        Fibre* fibre = nullptr; // while it has started and not finished
    };

    static void work() noexcept;

    void run_block();
    void run_threads();
    void enter(const char* local);
    void switch_out();
    char* saved_local(std::size_t slot) { return locals_.data() + slot * launch_.local_size; }
    void copy_local(void* to, const void* from) const;

    const Launch launch_;
    const std::function<void()>& body_;
    std::vector<Thread> threads_;
    std::vector<std::uint16_t> order_;
    std::vector<char> locals_; // a slot for each thread, and last the caller's
    Turns turns_;
    unsigned current_ = 0;
    unsigned atomics_in_a_row_ = 0;
    Fibre* fibre_ = nullptr;
    cudaError_t error_ = cudaSuccess;
};

} // namespace raystack::emulate
