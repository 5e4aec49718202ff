// The .rcapture format.
#include "analysis/findings.h"
#include "analysis/ray_tree.h"
#include "capture/capture_file.h"
#include "support/compression.h"
#include "support/error.h"
#include "support/file.h"
#include "support/places.h"

#include <rapidcheck.h>

namespace raystack::test {
namespace {

constexpr std::size_t header_size = 12;

std::string fixture() {
    return read_file(source_path("tests/inspector/fixtures/version-1.rcapture"));
}

std::string refusal_of(std::string_view bytes) {
    try {
        decode_capture(bytes, "given.rcapture");
        return "accepted";
    } catch (const InputError& error) {
        return error.what();
    }
}

U32 any_word() {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<U32>());
}

std::string any_text() {
    return *rc::gen::container<std::string>(rc::gen::inRange<char>(0, 127)) + "é";
}

template <class T>
std::optional<T> perhaps(T value) {
    return any_word() % 2 == 0 ? std::optional(value) : std::nullopt;
}

Event any_event(U32 sites) {
    Event event{static_cast<EventKind>(any_word() % 12), static_cast<ScalarType>(any_word() % 7),
                static_cast<U8>(1 + any_word() % 4), 0, any_word() % sites};
    for (U32& word : event.words) word = any_word();
    if (event.kind == EventKind::Ray) event.words[7] %= 6;
    if (event.kind == EventKind::Finding) event.words[probe::Kind] %= 12;
    if (event.kind == EventKind::Finding) event.words[probe::ArrayName] %= sites + 1;
    return event;
}

Capture any_capture() {
    const auto any_pixel = [] {
        return perhaps(Pixel{static_cast<int>(any_word()), static_cast<int>(any_word())});
    };
    const auto any_finite = [] { return float_from_bits(any_word() & ~(1U << 23)); };
    Capture capture{any_text(),
                    any_text(),
                    any_text(),
                    any_text(),
                    any_pixel(),
                    perhaps(Float3{any_finite(), any_finite(), any_finite()}),
                    perhaps(any_word() % 2 == 0),
                    U64{any_word()} << 32};
    capture.launches.assign(2, {{any_word() | 1, 2, 3}, {4, 5, any_word() | 1}});
    const U32 sites = 1 + any_word() % 4;
    for (U32 i = 0; i < sites; ++i)
        capture.sites.push_back({any_text(), any_text(), static_cast<int>(any_word())});
    capture.tracks.resize(any_word() % 4);
    for (Track& track : capture.tracks) {
        track = {
            {any_word() % 2, any_word(), any_word()}, any_pixel(), perhaps(static_cast<int>(any_word()))};
        track.events.resize(any_word() % 20);
        for (Event& event : track.events) event = any_event(sites);
    }
    return capture;
}

TEST(CaptureFile, AnyCaptureComesBackEqualAndCanBeAnalysed) {
    EXPECT_TRUE(rc::check([] {
        const Capture capture = any_capture();
        RC_ASSERT(static_cast<bool>(decode_capture(encode_capture(capture)) == capture));
        for (const Track& track : capture.tracks) {
            for (const TracedRay& ray : build_ray_tree(capture, track).rays)
                RC_ASSERT(ray.parent.value_or(-1) < ray.id);
        }
    }));
}

TEST(CaptureFile, EveryTruncationIsRefused) {
    const std::string bytes = fixture();
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        ASSERT_EQ(refusal_of(bytes.substr(0, size)),
                  size < 8 ? "given.rcapture: not a RayStack capture (.rcapture)"
                           : "given.rcapture: the capture is truncated or damaged");
    }
    EXPECT_NE(refusal_of(bytes + "more"), "accepted");
}

TEST(CaptureFile, AFlippedBitIsRefusedOrChangesNothing) {
    const Capture whole = decode_capture(fixture());
    std::string bytes = fixture();
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const char sound = bytes[i];
        bytes[i] = static_cast<char>(sound ^ 1 << i % 8);
        ASSERT_TRUE(refusal_of(bytes) != "accepted" || decode_capture(bytes) == whole) << i;
        bytes[i] = sound;
    }
}

TEST(CaptureFile, AnInconsistentCaptureIsRefused) {
    const auto refusal_with = [](const Event& event, U32 launch = 0) {
        return refusal_of(
            encode_capture({.launches = {{}}, .sites = {{}}, .tracks = {{{launch}, {}, {}, {event}}}}));
    };
    EXPECT_EQ(refusal_with({.count = 1}), "accepted");
    EXPECT_NE(refusal_with({.count = 1}, 1), "accepted");
    EXPECT_NE(refusal_with({.count = 1, .site = 1}), "accepted");
    EXPECT_NE(refusal_with({.type = ScalarType::Double, .count = 5}), "accepted");
    EXPECT_NE(refusal_with({.type = ScalarType::Text, .count = 1, .words = {1}}), "accepted");
    EXPECT_NE(refusal_with({.kind = EventKind::Finding, .words = {99}}), "accepted");
    EXPECT_NE(refusal_of(fixture().substr(0, header_size) + compress(std::string("\2\0\0\0{}", 6))),
              "accepted");
}

TEST(CaptureFile, ANumberThatDoesNotFitItsFieldIsRefused) {
    const std::string bytes = encode_capture({.sites = {{"t", "a.cu", 1234567890}}});
    const std::string content = decompress(bytes.substr(header_size)).value();
    const auto refusal_with = [&](const char* line) {
        return refusal_of(bytes.substr(0, header_size) +
                          compress(std::string(content).replace(content.find("1234567890"), 10, line)));
    };
    EXPECT_EQ(refusal_with("2147483647"), "accepted");
    for (const char* line : {"2147483648", "1.00000e30", "1.50000000"})
        EXPECT_NE(refusal_with(line), "accepted") << line;
}

TEST(CaptureFile, ANewerVersionIsRefusedByName) {
    std::string bytes = fixture();
    bytes[8] = 100;
    EXPECT_NE(refusal_of(bytes).find("format version 100"), std::string::npos);
}

// Written by: raystack trace scenes/hall.rscene --size 32x18 --spp 2 --depth 3 --stack 1 --pixel 16,11
TEST(CaptureFile, VersionOneStillOpens) {
    const Capture capture = decode_capture(fixture());
    EXPECT_EQ(capture.version, "0.1.0");
    EXPECT_EQ(capture.device, "cpu");
    EXPECT_EQ(capture.integrator, "whitted");
    EXPECT_EQ(capture.pixel, (Pixel{16, 11}));
    EXPECT_EQ(capture.value, (Float3{0.0042878147F, 0.00374755F, 0.0029157142F}));
    EXPECT_EQ(capture.verified, true);
    EXPECT_EQ(capture.launches, (std::vector<LaunchShape>{{{4, 2, 2}, {8, 16, 1}}}));
    ASSERT_EQ(capture.tracks.size(), 2U);
    EXPECT_EQ(capture.tracks[1].thread, (ThreadId{0, 10, 88}));

    const RayTree tree = build_ray_tree(capture, capture.tracks[1]);
    ASSERT_EQ(tree.rays.size(), 6U);
    EXPECT_EQ(tree.stack_capacity, 1);
    EXPECT_EQ(tree.rays[0].origin, (Float3{1.9F, 1.55F, 5.8F}));
    EXPECT_EQ(tree.rays[0].t, 4.545079F);
    EXPECT_EQ(tree.rays[0].end, "overflow");
    EXPECT_EQ(to_text(tree.rays[0].values.at(0)), "(0.93403256, 0.32621872)");
    EXPECT_EQ(tree.rays[2].kind, RayKind::Shadow);
    EXPECT_EQ(tree.rays[2].object, "amber-block");
    EXPECT_EQ(tree.rays[5].parent, 1);

    const Finding finding = findings_of(capture).at(0);
    EXPECT_EQ(finding.kind, FindingKind::StackOverflow);
    EXPECT_EQ(finding.site, (Site{"push", "renderer/integrators/whitted.cu", 61}));
}

} // namespace
} // namespace raystack::test
