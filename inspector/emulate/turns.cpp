#include "turns.h"

#include <algorithm>

namespace raystack::emulate {

void Turns::start(const std::vector<std::uint16_t>& order) {
    order_ = &order;
    std::copy(order.begin(), order.end(), ready_.begin());
    head_ = 0;
    tail_ = live_ = static_cast<unsigned>(order.size());
    for (unsigned first = 0; first < live_; first += lanes)
        warps_[first / lanes].exited = live_ - first < lanes ? ~0U << (live_ - first) : 0;
}

void Turns::wait_for_block(bool vote) {
    arrived_.yes += vote ? 1 : 0;
    if (++arrived_.all == live_) release_block();
}

void Turns::wait_for_warp(unsigned thread, unsigned mask) {
    Warp& warp = warps_[thread / lanes];
    const unsigned lane = thread % lanes;
    warp.waiting |= 1U << lane;
    warp.masks[lane] = mask | 1U << lane;
    release_warp(thread / lanes, warp.masks[lane]);
}

void Turns::exit(unsigned thread) {
    Warp& warp = warps_[thread / lanes];
    warp.exited |= 1U << thread % lanes;
    for (unsigned lane = 0; warp.waiting != 0 && lane < lanes; ++lane)
        if ((warp.waiting >> lane & 1) != 0) release_warp(thread / lanes, warp.masks[lane]);
    --live_;
    if (live_ == arrived_.all && live_ != 0) release_block();
}

void Turns::release_block() {
    passed_ = arrived_;
    arrived_ = {};
    for (const unsigned thread : *order_)
        if ((warps_[thread / lanes].exited >> thread % lanes & 1) == 0) pass(thread);
}

/// Does nothing until every lane of the mask that has not exited waits with that same mask.
void Turns::release_warp(unsigned index, unsigned mask) {
    Warp& warp = warps_[index];
    const unsigned members = mask & ~warp.exited;
    if ((members & ~warp.waiting) != 0) return;
    for (unsigned lane = 0; lane < lanes; ++lane)
        if ((members >> lane & 1) != 0 && warp.masks[lane] != mask) return;
    warp.waiting &= ~members;
    for (const unsigned thread : *order_)
        if (thread / lanes == index && (members >> thread % lanes & 1) != 0) pass(thread);
}

} // namespace raystack::emulate
