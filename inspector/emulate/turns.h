// Whose turn it is among a block's threads, and who waits at which barrier. Threads are linear indices.
#pragma once

#include "device_limits.h"

#include <array>
#include <cstdint>
#include <vector>

namespace raystack::emulate {

/// The predicates that threads brought to a barrier.
struct Votes {
    unsigned yes = 0;
    unsigned all = 0;
};

class Turns {
public:
    /// Starts a block, whose threads go in this order at first and after each barrier.
    void start(const std::vector<std::uint16_t>& order);

    bool any_ready() const { return head_ != tail_; }
    bool all_exited() const { return live_ == 0; }
    unsigned next() const { return ready_[head_ % max_block_threads]; }
    unsigned take() { return ready_[head_++ % max_block_threads]; }

    // What the thread that was taken does with its turn.
    void pass(unsigned thread) { ready_[tail_++ % max_block_threads] = static_cast<std::uint16_t>(thread); }
    void wait_for_block(bool vote);
    void wait_for_warp(unsigned thread, unsigned mask);
    void exit(unsigned thread);

    /// From the last barrier that the whole block passed.
    Votes votes() const { return passed_; }

private:
    static constexpr unsigned lanes = 32;

    struct Warp {
        unsigned exited = 0;
        unsigned waiting = 0;
        std::array<unsigned, lanes> masks; // of the lanes that wait
    };

    void release_block();
    void release_warp(unsigned index, unsigned mask);

    const std::vector<std::uint16_t>* order_ = nullptr;
    std::array<std::uint16_t, max_block_threads> ready_; // a ring
    unsigned head_ = 0;
    unsigned tail_ = 0;
    unsigned live_ = 0;
    Votes arrived_;
    Votes passed_;
    std::array<Warp, max_block_threads / lanes> warps_;
};

} // namespace raystack::emulate
