#include "cluster/dealer.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>

namespace raystack::test {
namespace {

/// Plays a job whose ranks have these speeds, in samples a second, and gives the seconds that it takes.
double play(Sums& sums, int spp, const std::vector<double>& speeds) {
    cluster::Dealer dealer(sums, spp, static_cast<int>(speeds.size()));
    sums.pixels.resize(sums.window.size());
    std::multimap<double, std::pair<int, double>> ends; // the rank, and its tile's seconds
    double now = 0;
    const auto deal = [&](int rank) {
        const std::optional<Rect> area = dealer.deal(rank);
        if (!area) return;
        Sums tile = sums.part(*area);
        double samples = 0;
        for (FilmPixel& pixel : tile.pixels) {
            samples += spp - std::exchange(pixel.next_sample, spp);
            ++pixel.rays; // counts its tiles
        }
        sums.replace(tile);
        ends.insert({now + samples / speeds[rank], {rank, samples / speeds[rank]}});
    };
    for (int rank = 0; rank < std::ssize(speeds); ++rank) deal(rank);
    while (!ends.empty()) {
        EXPECT_FALSE(dealer.finished());
        const auto [end, tile] = *ends.begin();
        ends.erase(ends.begin());
        now = end;
        dealer.report(tile.first, tile.second);
        deal(tile.first);
    }
    EXPECT_TRUE(dealer.finished());
    return now;
}

RC_GTEST_PROP(Dealer, DealsEachUnfinishedPixelOnce, ()) {
    const int spp = *rc::gen::element(1, 100, 10'000);
    Sums sums{{3, 5, *rc::gen::inRange(1, 40), *rc::gen::inRange(1, 40)}};
    while (sums.pixels.size() < sums.window.size()) {
        sums.pixels.resize(
            std::min<std::size_t>(sums.window.size(), sums.pixels.size() + *rc::gen::inRange(1, 200)),
            {.next_sample = *rc::gen::element(0, spp / 2, spp)});
    }
    const std::vector<FilmPixel> before = sums.pixels;
    play(sums, spp, {1e6, 3e5, 5e7});
    for (std::size_t index = 0; index < before.size(); ++index)
        RC_ASSERT(sums.pixels[index].rays == (before[index].next_sample < spp ? 1U : 0U));
}

TEST(Dealer, SlowRanksDoNotHoldUpAFastOne) {
    Sums sums{{0, 0, 640, 360}};
    const double ideal = 640.0 * 360 * 16384 / (1e9 + 4 * 1e6);
    EXPECT_LT(play(sums, 16384, {1e9, 1e6, 1e6, 1e6, 1e6}), 1.02 * ideal);
}

} // namespace
} // namespace raystack::test
