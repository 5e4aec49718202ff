#pragma once

#include "cluster/dealer.h"
#include "cluster/rank.h"

#include <atomic>
#include <future>

namespace raystack::cluster {

/// Sends the scene to every other rank, and returns when they have it.
void brief_ranks(Post& post, Task task, const Scene& scene, const Tuning& tuning);
void dismiss_ranks(Post& post);

/// Rank 0, once it has briefed the others. It deals out tiles and gathers their sums, and renders tiles too,
/// on another thread.
class Coordinator {
public:
    struct Rank : Ready {
        std::uint64_t pixels = 0;
        double seconds = 0; ///< spent on them
    };

    Coordinator(Post& post, const Bench& bench, Harvest start);
    Coordinator(const Coordinator&) = delete;
    Coordinator& operator=(const Coordinator&) = delete;
    ~Coordinator() { stopping_ = true; }

    /// Deals with what has come, or pauses for a moment. Throws a rank's failure, with the rank's number.
    void step();

    bool finished() const { return started_ && dealer_.finished(); }
    double progress() const { return dealer_.progress(); }
    /// Since every rank was ready.
    double seconds() const { return started_ ? started_->seconds() : 0; }

    const Harvest& harvest() const { return harvest_; }
    Harvest take_harvest() && { return std::move(harvest_); }
    const std::vector<Rank>& ranks() const { return ranks_; }

private:
    void read(int rank, Letter letter);
    void welcome(int rank, const Ready& ready);
    void deal_to(int rank);

    Post& post_;
    const Bench& bench_;
    Harvest harvest_;
    Dealer dealer_;
    std::vector<Rank> ranks_;
    int ready_ = 0;
    std::optional<Stopwatch> started_;
    std::atomic<bool> stopping_ = false;
    std::future<Letter> own_tile_;
};

} // namespace raystack::cluster
