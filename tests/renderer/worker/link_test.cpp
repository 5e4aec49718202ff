#include "remote/link.h"

#include "protocol/squeeze.h"
#include "remote/picture_feed.h"
#include "remote/thinning.h"
#include "support/error.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <sys/socket.h>

#include <random>

namespace raystack::test {
namespace {

using remote::Lane;
using remote::Link;

RC_GTEST_PROP(Squeezing, GivesBackAnyBytes, (const std::string& some)) {
    std::string bytes;
    for (int times = *rc::gen::inRange(0, 400); times > 0; --times) bytes += some + static_cast<char>(times);
    RC_ASSERT(protocol::unsqueeze(protocol::squeeze(bytes, *rc::gen::element(1, 4, 12, 64, 255))) == bytes);
}

RC_GTEST_PROP(Rounding, MovesAValueByASixtyFourthAtMostAndKeepsItsKind, (std::uint32_t bits)) {
    const auto value = std::bit_cast<float>(bits * 2654435761U);
    const float near = remote::rounded(splat(value)).x;
    RC_ASSERT(std::isnan(near) == std::isnan(value) && std::isinf(near) == std::isinf(value));
    if (std::isnormal(value)) RC_ASSERT(std::abs(near - value) <= std::abs(value) / 64);
}

/// A sender that always has more, on a link of that many bytes a second. Gives its rate and its worst queue.
std::pair<double, double> simulate(double rate, double round_trip) {
    constexpr std::size_t piece = 16384;
    constexpr double seconds = 6, warm_up = 2;
    const auto at = [](double time) {
        return remote::SendWindow::Clock::time_point(std::chrono::nanoseconds(std::llround(time * 1e9)));
    };
    remote::SendWindow window;
    std::deque<double> receipts;
    double bytes = 0, queue = 0, wire_free = 0, now = 0;
    while (now < seconds) {
        for (; window.has_room(); window.sent(piece, at(now))) {
            if (now > warm_up) queue = std::max(queue, wire_free - now);
            wire_free = std::max(wire_free, now) + piece / rate;
            receipts.push_back(wire_free + round_trip);
        }
        now = receipts.front();
        receipts.pop_front();
        window.received(at(now));
        if (now > warm_up) bytes += piece;
    }
    return {bytes / (seconds - warm_up), queue};
}

TEST(SendWindow, FillsALinkAndKeepsItsQueueShort) {
    for (const auto& [rate, round_trip] : {std::pair(6.25e6, 0.03), {1e6, 0.03}, {12e6, 0.1}, {1e8, 0.001}}) {
        const auto [reached, queue] = simulate(rate, round_trip);
        EXPECT_GT(reached, 0.9 * rate) << rate;
        EXPECT_LT(queue, 0.06) << rate;
    }
}

class Linked : public testing::Test {
protected:
    Linked() { socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()); }
    ~Linked() override {
        near.reset();
        far.reset();
        for (const int end : ends) close(end);
    }

    /// Until the near end is opened, nothing is acknowledged, so the far end sends one window's worth.
    Link& open(int end, Seconds patience = Seconds(100)) {
        return (end == 0 ? near : far).emplace(ends.at(end), ends.at(end), patience);
    }

    protocol::Message next() {
        if (arrived.empty()) arrived = near->receive().value();
        protocol::Message message = std::move(arrived.front());
        arrived.pop_front();
        return message;
    }

    /// It cannot be compressed.
    static protocol::Frame noise(protocol::Revision revision, int samples, bool finished = false) {
        std::mt19937 random(samples);
        Image image{800, 450, std::vector<Color>(std::size_t{800} * 450)};
        for (Color& pixel : image.pixels) pixel = splat(std::uniform_real_distribution<float>()(random));
        return {.revision = revision,
                .samples = samples,
                .finished = finished,
                .image = std::make_shared<const Image>(std::move(image))};
    }

    std::array<int, 2> ends{};
    std::optional<Link> near, far;
    Messages arrived;
};

TEST_F(Linked, AnUrgentMessageOvertakesALargeOneWhichCanBeAbandoned) {
    open(1).post(Link::pack(noise(1, 1)), Lane::Film);
    far->post(Link::pack(protocol::Withdraw{1}), Lane::Glimpses, 7);
    far->post(Link::pack(protocol::Withdraw{2}), Lane::Glimpses, 7);
    far->abandon(Lane::Film);
    far->post(Link::pack(noise(2, 1)), Lane::Film);
    far->send(protocol::Stop{});
    open(0);
    EXPECT_TRUE(std::holds_alternative<protocol::Stop>(next()));
    EXPECT_EQ(std::get<protocol::Withdraw>(next()).request, 2U);
    EXPECT_EQ(std::get<protocol::Frame>(next()).revision, 2U);
}

TEST_F(Linked, SilenceIsALostLink) {
    EXPECT_THROW(open(0, Seconds(0.1)).receive(), LinkDown);
}

TEST_F(Linked, AClickOnARoundedFrameIsMadeExactAfterManyMoreHaveGone) {
    remote::PictureFeed feed(open(1));
    open(0);
    const auto third_of = [](int samples) { return splat(static_cast<float>(samples) / 3); };
    std::vector<Color> shown;
    for (int samples = 1; samples <= 30; ++samples) {
        feed.show(protocol::Frame{.revision = 1,
                                  .samples = samples,
                                  .image = std::make_shared<const Image>(Image{1, 1, {third_of(samples)}})});
        shown.push_back(std::get<protocol::Frame>(next()).image->at(0, 0));
    }
    protocol::CapturePixel click{0, 1, 2, 0, 0, shown[1]};
    EXPECT_NE(click.displayed, third_of(2));
    feed.sharpen(click);
    EXPECT_EQ(click.displayed, third_of(2));
}

TEST_F(Linked, FramesAreDroppedRatherThanQueuedAndTheLastIsExact) {
    remote::PictureFeed feed(open(1));
    for (int samples = 1; samples < 6; ++samples) feed.show(noise(1, samples));
    const protocol::Frame last = noise(1, 6, true);
    feed.show(last);
    open(0);

    const auto glimpse = std::get<protocol::Frame>(next());
    EXPECT_TRUE(glimpse.preview);
    EXPECT_LE(glimpse.image->pixels.size(), 64'000U);
    std::vector<protocol::Frame> full;
    while (full.empty() || !full.back().finished)
        if (auto frame = std::get<protocol::Frame>(next()); !frame.preview) full.push_back(std::move(frame));
    ASSERT_LE(full.size(), 3U);
    EXPECT_FALSE(full.back().rounded);
    EXPECT_TRUE(full.back().image->pixels == last.image->pixels);

    const protocol::Frame& shown = full.at(full.size() - 2);
    ASSERT_TRUE(shown.rounded);
    protocol::CapturePixel click{0, 1, 6, 5, 7, shown.image->at(5, 7)}, wrong{0, 1, 6, 5, 7, splat(9)};
    feed.sharpen(click);
    feed.sharpen(wrong);
    EXPECT_EQ(click.displayed, last.image->at(5, 7));
    EXPECT_EQ(wrong.displayed, splat(9));
}

} // namespace
} // namespace raystack::test
