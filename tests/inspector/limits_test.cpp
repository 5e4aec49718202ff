// What is over a limit is refused by name, with little memory.
#include "analysis/condition.h"
#include "capture/bytes.h"
#include "capture/capture_file.h"
#include "support/compression.h"
#include "support/places.h"
#include "support/resource_cap.h"

#include <raystack/probe/host/journal.h>

#include <gmock/gmock.h>

namespace raystack::test {
namespace {

using capture_bytes::put;
using capture_bytes::put_list;

constexpr std::uint64_t gibibyte = std::uint64_t{1} << 30;

/// A zstd frame (RFC 8878) that says it has `claimed` bytes, and has `held` zeros in blocks of 128 KiB.
std::string zeros_frame(std::uint64_t claimed, std::uint64_t held) {
    constexpr std::uint32_t block = 1 << 17, run_length = 1 << 1;
    std::string frame = "\x28\xb5\x2f\xfd\xc0\x38";
    put(frame, claimed);
    for (; held > 0; held -= block) put(frame, block << 3 | run_length | (held == block ? 1U : 0U));
    return frame;
}

std::string capture_head(char version) {
    return "RCAPTURE" + std::string{version, 0, 0, 0};
}

std::string with_scenes(std::initializer_list<std::string> frames) {
    std::string bytes = capture_head(3);
    put_list(bytes.append("RECS"), encode_capture({}));
    for (const std::string& frame : frames) put_list(bytes.append("SCEN"), frame);
    put_list(bytes.append("END."), std::string());
    return bytes;
}

void expect_capture_refusal(const std::string& bytes, const std::string& cause) {
    const ResourceCap cap(300);
    EXPECT_THAT([&] { decode_capture(bytes, "big.rcapture"); },
                testing::ThrowsMessage<InputError>("big.rcapture: " + cause));
}

TEST(Limits, ACaptureThatUnpacksToOver8GiBInAllIsRefused) {
    const std::string nine = zeros_frame(9 * gibibyte, 9 * gibibyte),
                      five = zeros_frame(5 * gibibyte, 5 * gibibyte);
    const std::string chunk = probe::Chunk(probe::ChunkType::Packed).add(five.data(), five.size()).bytes();
    for (const std::string& bytes :
         {capture_head(1) + nine, capture_head(2).append(chunk).append(chunk), with_scenes({five, five})})
        expect_capture_refusal(bytes, "too large: the limit for what a capture unpacks to is 8 GiB");
}

TEST(Limits, AFramesWordAloneTakesNoMemory) {
    expect_capture_refusal(with_scenes({zeros_frame(7 * gibibyte, 1 << 17)}),
                           "the capture is truncated or damaged");
    EXPECT_TRUE(decode_capture(with_scenes({zeros_frame(1 << 22, 1 << 22)})).packed_scene ==
                std::string(1 << 22, '\0'));
}

TEST(Limits, ACaptureOfOver8GiBOnDiskIsRefusedUnread) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write("big.rcapture", capture_head(2));
    std::filesystem::resize_file(file, 8 * gibibyte + 1); // a hole, which takes no room
    const ResourceCap cap(100);
    EXPECT_THAT(
        [&] { load_capture(file); },
        testing::ThrowsMessage<InputError>(file.string() + ": too large: the limit for a capture is 8 GiB"));
}

TEST(Limits, AnIndexOfTooManyValuesIsRefusedUnparsed) {
    constexpr std::uint32_t size = (1 << 24) + 1;
    std::string content;
    put(content, size);
    expect_capture_refusal(capture_head(1) + compress(content.append(size, '[')),
                           "too large: the limit for a capture's index is 16777216 values");
}

TEST(Limits, AConditionNests32Deep) {
    const auto nested = [](std::size_t depth) {
        return std::string(depth, '(') + "t" + std::string(depth, ')');
    };
    const ResourceCap cap(100);
    EXPECT_EQ(parse_condition(nested(32)).tests.size(), 1U);
    for (const std::size_t depth : {33, 1'000'000})
        EXPECT_THAT([&] { parse_condition(nested(depth)); },
                    testing::ThrowsMessage<ConditionError>(
                        "at column 34 of the condition: too many brackets; the limit is 32 levels"));
}

TEST(Limits, ARunawayPathListsOnlyItsNearestAncestors) {
    constexpr int rays = 30'000; // all their ancestors would take 3.6 GB
    Track track;
    track.events.assign(
        rays, {.kind = EventKind::Ray, .words = {0, 0, 0, 0, 0, 0, 0, static_cast<U32>(RayKind::Diffuse)}});
    const ResourceCap cap(500);
    const RayTree tree = build_ray_tree({.sites = {{}}}, track);
    EXPECT_EQ(tree.rays.at(1024).stack.front(), 0);
    EXPECT_EQ(tree.rays.back().depth, rays);
    EXPECT_EQ(tree.rays.back().stack.size(), 64U);
    EXPECT_EQ(tree.rays.back().stack.back(), rays - 2);
}

} // namespace
} // namespace raystack::test
