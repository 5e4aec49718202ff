#include "scheduler.h"

#include "order.h"
#include "per_thread.h"

#include <device_launch_parameters.h>

#include <cstdio>
#include <cstring>
#include <deque>

// NOLINTBEGIN(readability-identifier-naming)
__thread uint3 threadIdx;
__thread uint3 blockIdx;
__thread dim3 blockDim;
__thread dim3 gridDim;
// NOLINTEND(readability-identifier-naming)

namespace raystack::emulate {
namespace {

/// How many atomics in a row Order::Backward takes for a spin-wait.
constexpr unsigned longest_turn = 1024;

thread_local Scheduler* running = nullptr;

/// Fibres last from launch to launch.
class FibrePool {
public:
    FibrePool() { idle_.reserve(max_block_threads); }

    Fibre* take(Fibre::Entry entry) {
        if (idle_.empty()) return &all_.emplace_back(entry, all_.size());
        Fibre* fibre = idle_.back();
        idle_.pop_back();
        return fibre;
    }

    void give_back(Fibre* fibre) { idle_.push_back(fibre); }

private:
    std::deque<Fibre> all_;
    std::vector<Fibre*> idle_;
};

} // namespace

Scheduler::Scheduler(const Launch& launch, const std::function<void()>& body)
    : launch_(launch), body_(body), threads_(volume(launch.block)), order_(threads_.size()),
      locals_((threads_.size() + 1) * launch.local_size) {
    for (std::size_t i = 0; i < threads_.size(); ++i) threads_[i].index = position_in(launch.block, i);
    copy_local(saved_local(threads_.size()), launch_.local);
}

Scheduler::~Scheduler() {
    for (const Thread& thread : threads_) {
        if (thread.fibre == nullptr) continue;
        thread.fibre->restart();
        per_thread<FibrePool>().give_back(thread.fibre);
    }
    copy_local(launch_.local, saved_local(threads_.size()));
}

Scheduler* Scheduler::in_kernel() {
    return running;
}

cudaError_t Scheduler::run() {
    gridDim = launch_.grid;
    blockDim = launch_.block;
    const std::uint64_t blocks = volume(launch_.grid);
    for (std::uint64_t turn = 0; turn < blocks && error_ == cudaSuccess; ++turn) {
        const std::uint64_t block = in_order(launch_.order, turn, blocks, 0);
        if (turn == 0 || launch_.order == Order::Shuffled)
            for (std::size_t i = 0; i < order_.size(); ++i)
                order_[i] = static_cast<std::uint16_t>(in_order(launch_.order, i, order_.size(), block + 1));
        blockIdx = position_in(launch_.grid, block);
        run_block();
    }
    return error_;
}

void Scheduler::run_block() {
    FibrePool& pool = per_thread<FibrePool>();
    turns_.start(order_);
    while (turns_.any_ready()) {
        fibre_ = threads_[turns_.next()].fibre;
        if (fibre_ == nullptr) fibre_ = pool.take(work);
        running = this;
        fibre_->resume();
        running = nullptr;
        if (error_ != cudaSuccess) return;
        if (threads_[current_].fibre == nullptr) pool.give_back(fibre_);
    }
    if (turns_.all_exited()) return;
    std::fprintf(stderr,
                 "Emulation: block [%u,%u,%u] cannot go on: __syncwarp waits for a thread that is at another "
                 "barrier.\n",
                 blockIdx.x, blockIdx.y, blockIdx.z);
    error_ = cudaErrorLaunchFailure;
}

void Scheduler::work() noexcept {
    while (true) {
        running->run_threads();
        running->fibre_->suspend();
    }
}

/// One fibre serves thread after thread, for as long as the next has yet to start.
void Scheduler::run_threads() {
    do {
        enter(saved_local(threads_.size()));
        threads_[current_].fibre = fibre_;
        body_();
        threads_[current_].fibre = nullptr;
        turns_.exit(current_);
    } while (turns_.any_ready() && threads_[turns_.next()].fibre == nullptr);
}

void Scheduler::enter(const char* local) {
    current_ = turns_.take();
    atomics_in_a_row_ = 0;
    threadIdx = threads_[current_].index;
    copy_local(launch_.local, local);
}

void Scheduler::switch_out() {
    char* local = saved_local(current_);
    copy_local(local, launch_.local);
    fibre_->suspend();
    enter(local);
}

void Scheduler::copy_local(void* to, const void* from) const {
    if (launch_.local_size != 0) std::memcpy(to, from, launch_.local_size);
}

Votes Scheduler::sync_block(bool vote) {
    turns_.wait_for_block(vote);
    switch_out();
    return turns_.votes();
}

void Scheduler::sync_warp(unsigned mask) {
    turns_.wait_for_warp(current_, mask);
    switch_out();
}

void Scheduler::before_atomic() {
    if (launch_.order != Order::Backward || ++atomics_in_a_row_ > longest_turn) yield();
}

void Scheduler::yield() {
    if (!turns_.any_ready()) return;
    turns_.pass(current_);
    switch_out();
}

void Scheduler::fail(cudaError_t error) {
    error_ = error;
    fibre_->abandon();
}

} // namespace raystack::emulate
