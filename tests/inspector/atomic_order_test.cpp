#include "capture/atomic_order.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace raystack::test {
namespace {

Access atomic(std::uint32_t thread, std::uint32_t before, std::uint32_t after) {
    Access access{{0, 0, thread}, {.kind = EventKind::Access, .type = ScalarType::Int, .count = 2}};
    access.event.words = {before, after};
    access.event.words[probe::HowAccessed] = static_cast<U32>(AccessKind::Atomic);
    return access;
}

TEST(AtomicOrder, EachFindsWhatTheLastLeft) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
    for (int turn = 0; turn < 200; ++turn) {
        std::vector<Access> accesses;
        std::uint32_t value = 100;
        for (std::uint32_t thread = 0; thread < 40; ++thread) { // steps of -1, 0 and 1, so that values recur
            const std::uint32_t before = value;
            value += static_cast<std::uint32_t>(random() % 3) - 1;
            accesses.push_back(atomic(thread, before, value));
        }
        std::vector<Access> logged = accesses;
        std::ranges::shuffle(logged, random);
        order_atomics(logged);
        EXPECT_TRUE(std::ranges::is_permutation(logged, accesses));
        for (std::size_t i = 1; i < logged.size(); ++i)
            EXPECT_EQ(logged[i].event.words[0], logged[i - 1].event.words[1]);
        EXPECT_TRUE(value == 100 || logged.front().event.words[0] == 100);
    }
}

TEST(AtomicOrder, ARunWithAGapStaysAsItWasLogged) {
    const std::vector<Access> accesses = {atomic(0, 2, 3), atomic(1, 1, 2), atomic(2, 7, 8)};
    std::vector<Access> logged = accesses;
    order_atomics(logged);
    EXPECT_EQ(logged, accesses);
}

} // namespace
} // namespace raystack::test
