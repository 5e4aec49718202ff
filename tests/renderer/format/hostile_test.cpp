// Scenes, screenshots and packed scenes that are over a limit, or mean harm.
#include "capture/bytes.h"
#include "format/carried_scene.h"
#include "format/packed_scene.h"
#include "format/scene_file.h"
#include "format/scene_text.h"
#include "support/error.h"
#include "support/places.h"
#include "support/resource_cap.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#define ZLIB_CONST
#include <zlib.h>

namespace raystack::test {
namespace {

void expect_cheap_refusal(const std::function<void()>& read, const std::string& words) {
    const ResourceCap cap(200);
    EXPECT_THAT(read, testing::ThrowsMessage<InputError>(testing::HasSubstr(words)));
}

Scene scene_with(const std::string& members) {
    return parse_scene(R"({"format": "raystack-scene", "version": 1, )" + members + "}", "a.rscene");
}

TEST(HostileScene, NodesNest10000Deep) {
    std::string nodes = R"("nodes": [{"id": "1"})";
    for (int depth = 2; depth <= 10'000; ++depth)
        nodes += fmt::format(R"(, {{"id": "{}", "parent": "{}"}})", depth, depth - 1);
    EXPECT_EQ(scene_with(nodes + R"(, {"id": "beside", "parent": "9999"}])").nodes.size(), 10'001U);
    expect_cheap_refusal([&] { scene_with(nodes + ",\n" + R"({"id": "below", "parent": "10000"}])"); },
                         R"(a.rscene:2: node "below" is nested too deeply; the limit is 10000 levels)");
}

TEST(HostileScene, BracketsNest64Deep) {
    const auto nested = [](std::size_t depth) {
        scene_with(R"("x": )" + std::string(depth - 1, '[') + std::string(depth - 1, ']'));
    };
    expect_cheap_refusal([&] { nested(64); }, R"(unknown key "x")");
    expect_cheap_refusal([&] { nested(65); }, "nest too deeply; the limit is 64 levels");
}

TEST(HostileScene, TooMuchTextIsRefused) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write("big", "");
    std::filesystem::resize_file(file, (256 << 20) + 1); // a hole, which takes no room
    expect_cheap_refusal([&] { read_scene_file(file); },
                         "big: too large: the limit for a scene's text is 256 MiB");
    std::filesystem::resize_file(file, (std::uint64_t{2} << 30) + 1);
    expect_cheap_refusal([&] { read_carried_scene(file); },
                         "big: too large: the limit for a screenshot is 2 GiB");
    expect_cheap_refusal([] { scene_with(std::string(1 << 25, ',')); },
                         "the limit for a scene is 33554432 values");
    expect_cheap_refusal(
        [] { scene_with(R"("environment": {"file": ")" + std::string(4097, 'a') + R"("})"); },
        R"("file" is too long; the limit is 4096 bytes)");
}

/// The start of a zlib stream of that many MiB of spaces. After a full flush, a piece can be repeated.
std::string deflated_spaces(int mebibytes) {
    const std::string spaces(1 << 20, ' ');
    std::string piece(spaces.size(), '\0');
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(spaces.data()),
                    .avail_in = 1 << 20,
                    .next_out = reinterpret_cast<Bytef*>(piece.data()),
                    .avail_out = 1 << 20};
    deflateInit(&stream, Z_BEST_COMPRESSION);
    deflate(&stream, Z_FULL_FLUSH);
    piece.resize(stream.total_out);
    deflateEnd(&stream);
    std::string bytes = piece;
    while (--mebibytes > 0) bytes += piece.substr(2); // less its head
    return bytes;
}

std::string png_with_text(const std::string& keyword, const std::string& deflated) {
    std::string png = "\x89PNG\r\n\x1a\n";
    for (const std::string& chunk :
         {std::string("zTXt").append(keyword).append(2, '\0').append(deflated), std::string("IEND")}) {
        const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
        capture_bytes::put(png, __builtin_bswap32(static_cast<std::uint32_t>(chunk.size() - 4)));
        capture_bytes::put(png.append(chunk), __builtin_bswap32(static_cast<std::uint32_t>(checksum)));
    }
    return png;
}

TEST(HostileScreenshot, ATextThatInflatesTooFarIsRefusedAndOtherTextsAreNotInflated) {
    const std::string bomb = deflated_spaces(400);
    expect_cheap_refusal([&] { decode_carried_scene(png_with_text("raystack", bomb), "a.png"); },
                         "a.png: too large: the limit for a scene's text is 256 MiB");
    expect_cheap_refusal([&] { decode_carried_scene(png_with_text("Comment", bomb), "a.png"); },
                         "carries no scene");
}

// A kernel's sources are the only part of a capture that is ever written out, below a folder of the cache.
TEST(HostileCapture, AKernelsSourceCannotClimbOutOfItsFolder) {
    const std::string plain = "/aa/bb/cc.h";
    const std::string packed =
        pack_scene({.kernel = {.file = "/a.cu", .asset = share(SourceData{{{"/a.cu", ""}, {plain, ""}}})}});
    const auto unpack_with = [&](const std::string& path) {
        return unpack_scene(
            {.packed_scene = std::string(packed).replace(packed.find(plain), plain.size(), path)},
            "a.rcapture");
    };
    for (const std::string& path :
         {std::string("/../../cc.h"), std::string("../../../.h"), std::string("/aa/../../h"),
          std::string("//../../c.h"), std::string("..\\..\\..\\.h"), std::string("/..\0/b/cc.h", 11)})
        expect_cheap_refusal([&] { unpack_with(path); }, "does not have a plain, absolute path");
    const Kernel kernel =
        unpack_with("/..\\..\\cc.h").kernel; // one name, since a backslash separates nothing here
    EXPECT_EQ(std::filesystem::path(kernel.asset->data.files.at(1).path).parent_path(), "/");
    EXPECT_FALSE(kernel.allowed);
}

TEST(HostileCapture, AWildMaterialSlotIsRefused) {
    const auto unpack_with = [](std::uint32_t slot) {
        const MeshAsset mesh = share(MeshData{.positions = {{}}, .triangles = {{0, 0, 0}}, .slots = {0}});
        std::string packed = pack_scene({.meshes = {{.id = "m", .file = "/a.obj", .asset = mesh}}});
        std::memcpy(&packed[packed.size() - 8], &slot, sizeof slot); // only the environment's number follows
        return unpack_scene({.packed_scene = packed}, "a.rcapture").meshes.at(0).asset->data.slots.at(0);
    };
    EXPECT_EQ(unpack_with(65535), 65535U);
    expect_cheap_refusal([&] { unpack_with(UINT32_MAX); },
                         "a.rcapture: the capture's scene is truncated or damaged");
}

TEST(HostileScene, CannotAgreeToItsOwnKernel) {
    const Scene agreed{.settings = {.integrator = Integrator::Kernel},
                       .kernel = {.file = "/a.cu", .allowed = true}};
    EXPECT_FALSE(parse_scene(format_scene(agreed, "a.rscene"), "a.rscene").kernel.allowed);
    EXPECT_FALSE(unpack_scene({.packed_scene = pack_scene(agreed)}, "a.rcapture").kernel.allowed);
    expect_cheap_refusal([] { scene_with(R"("kernel": {"allowed": true})"); }, R"(unknown key "allowed")");
}

} // namespace
} // namespace raystack::test
