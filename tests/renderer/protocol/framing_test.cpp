#include "protocol/framing.h"
#include "protocol/packing.h"
#include "support/error.h"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

namespace raystack::protocol {
namespace {

constexpr U32 odd_nan = 0xffc12345;

std::optional<Message> decode(std::string_view bytes) {
    Decoder decoder;
    decoder.feed(bytes);
    return decoder.next();
}

template <class Kind>
Kind across(const Kind& message) {
    return std::get<Kind>(decode(encode(message)).value());
}

MeshAsset full_mesh() {
    return share(MeshData{.positions = {{1, 2, 3}},
                          .normals = {{0, 1, 0}},
                          .tangents = {{1, 0, 0, -1}},
                          .uvs = {{{{0, 1}}, {{2, 3}}}},
                          .colors = {{4, 5, 6, 7}},
                          .triangles = {{0, 0, 0}},
                          .slots = {9}});
}

std::vector<Message> one_of_each() {
    const auto image = std::make_shared<const Image>(Image{2, 1, {{1, 2, 3}, {4, 5, 6}}});
    return {Asset{full_mesh()},
            SceneChange{3, "[]"},
            Open{"a.glb"},
            Render{},
            Stop{},
            CapturePixel{1, 2, 3, 4, 5, {6, 7, 8}, 9, 10},
            Hello{"1.0", "cpu", "2 threads", "no driver"},
            Opened{{1, 2, 3, 4, 5}, {"one", "", "two"}, {{"a.png", "gone"}}},
            Frame{1, 2, true, 3, 0.5, 4, image, {"left out"}, true, 8, 4},
            Captured{7, std::string("\0\xff", 2)},
            Failed{Channel::Capture, "no", "a.obj", 12},
            Look{Eye::Camera, Viewpoint{{{1, 2, 3}}, {Projection::Orthographic}, 4, 5, true}},
            Sighted{Eye::Observer, 3,
                    std::make_shared<const Sight>(Sight{{}, 2, 1, {0xff010203, 0}, {1, 2}, {7, -1}})},
            Load{},
            Inquire{1, 2, AskWarp{{3, 4}, 5}},
            Withdraw{6},
            Answered{7, 0.5, Refusal{"no"}},
            Compiling{8},
            Built{9,
                  {true,
                   {{false, "a.cu", 1, "unused"}},
                   "all",
                   {{"tint", "help", Vec3{1, 2, 3}, {0, 4}}},
                   0.5,
                   true}},
            Faulted{"hung", "a.cu", 2, "bytes"},
            Piece{2, true, false, "part"},
            Receipt{3},
            Parcel{"call"}};
}

TEST(Framing, EveryKindSurvivesHoweverTheStreamIsCut) {
    std::string stream;
    std::set<std::size_t> kinds;
    for (const Message& message : one_of_each()) {
        stream += encode(message);
        kinds.insert(message.index());
    }
    EXPECT_EQ(kinds.size(), std::variant_size_v<Message>);

    for (const std::size_t piece : {std::size_t{1}, std::size_t{7}, std::size_t{100}, stream.size()}) {
        Decoder decoder;
        std::string echo;
        for (std::size_t start = 0; start < stream.size(); start += piece) {
            decoder.feed(std::string_view(stream).substr(start, piece));
            while (const auto message = decoder.next()) echo += encode(*message);
        }
        EXPECT_EQ(echo, stream) << piece;
    }
}

TEST(Framing, NumbersKeepTheirBits) {
    const CapturePixel request = across(CapturePixel{
        .request = UINT64_MAX, .x = -1, .displayed = {float_from_bits(odd_nan), -0.0F, infinite()}});
    EXPECT_EQ(request.request, UINT64_MAX);
    EXPECT_EQ(request.x, -1);
    EXPECT_EQ(bits_of(request.displayed.x), odd_nan);
    EXPECT_TRUE(std::signbit(request.displayed.y));
    EXPECT_EQ(request.displayed.z, infinite());
    EXPECT_EQ(across(Frame{.seconds = 0.1}).seconds, 0.1);
}

TEST(Framing, TextNeedNotBeUtf8) {
    const Failed failed = across(Failed{Channel::Open, "bad byte \xff", "/caf\xe9.obj", 3});
    EXPECT_EQ(failed.channel, Channel::Open);
    EXPECT_EQ(failed.cause, "bad byte \xff");
    EXPECT_EQ(failed.file, "/caf\xe9.obj");
    EXPECT_EQ(failed.line, 3);
    EXPECT_EQ(across(Failed{}).line, std::nullopt);
}

TEST(Framing, AssetsArriveWithTheirHash) {
    EXPECT_EQ(std::get<MeshAsset>(across(Asset{full_mesh()}).asset)->hash, full_mesh()->hash);
    const TextureAsset texture = share(TextureData{1, 1, TexelFormat::Short, true, {1, 2, 3, 4, 5, 6, 7, 8}});
    EXPECT_EQ(std::get<TextureAsset>(across(Asset{texture}).asset)->hash, texture->hash);
}

TEST(Framing, AFullFrameCostsLittleMoreThanItsPixels) {
    Image image{1280, 720, std::vector<Color>(std::size_t{1280} * 720, Color{1, 2, 3})};
    image.pixels.back().z = float_from_bits(odd_nan);
    const std::string bytes = encode(Frame{.image = std::make_shared<const Image>(image)});
    EXPECT_LT(bytes.size(), image.pixels.size() * sizeof(Color) + 128);

    Decoder decoder;
    for (std::size_t start = 0; start < bytes.size(); start += 65536) {
        ASSERT_FALSE(decoder.next());
        decoder.feed(std::string_view(bytes).substr(start, 65536));
    }
    const Frame frame = std::get<Frame>(decoder.next().value());
    EXPECT_EQ(frame.image->at(640, 360), (Color{1, 2, 3}));
    EXPECT_EQ(bits_of(frame.image->at(1279, 719).z), odd_nan);
}

TEST(Framing, AnyDamagedByteIsNoticedAtOnce) {
    for (const Message& message : one_of_each()) {
        const std::string bytes = encode(message);
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            std::string damaged = bytes;
            damaged[i] ^= 0x10;
            EXPECT_THROW(decode(damaged), DeviceError) << "byte " << i << " of kind " << message.index();
        }
    }
    EXPECT_THROW(decode("hi\n"), DeviceError);
}

TEST(Framing, ASightOfTheWrongSizeIsRefused) {
    for (const Sight& sight : {Sight{{}, 2, 1, {}, {}, {0}}, Sight{{}, 2, 1, {0}, {0}, {0, 0}}})
        EXPECT_THROW(across(Sighted{.sight = std::make_shared<const Sight>(sight)}), DeviceError);
}

TEST(Framing, AnotherVersionIsRefusedByName) {
    try {
        decode(std::string("RSTK\x63\0\0\0", 8));
        ADD_FAILURE() << "accepted";
    } catch (const DeviceError& error) {
        EXPECT_NE(error.cause().find("version 99"), std::string::npos) << error.what();
    }
}

TEST(Packing, AHeaderThatDisagreesWithItsBlobIsRefused) {
    EXPECT_EQ(std::get<Open>(unpack("[2,3]", "abc")).path, "abc");
    for (const char* header : {"", "{}", "[]", "[99]", "[2]", "[2,2]", "[2,4]", "[2,-1]", "[2,3,0]",
                               "[2,3.5]", "[2,1000000000000]", "[7,0,0,0,0,0,1000000000000]", "[10,3,3,0,0]"})
        EXPECT_THROW(unpack(header, "abc"), DeviceError) << header;
    EXPECT_THROW(unpack(std::string(100'000, '[') + std::string(100'000, ']'), ""), DeviceError);
}

TEST(Packing, InconsistentContentIsRefused) {
    EXPECT_THROW(across(Frame{.image = std::make_shared<const Image>(Image{2, 2, {}})}), DeviceError);
    const Hashed<MeshData> no_vertices{.data = {.triangles = {{0, 1, 2}}}};
    EXPECT_THROW(across(Asset{std::make_shared<const Hashed<MeshData>>(no_vertices)}), DeviceError);
}

} // namespace
} // namespace raystack::protocol
