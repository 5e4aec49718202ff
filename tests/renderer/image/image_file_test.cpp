#include "image/image_file.h"

#include "image/texture_file.h"
#include "support/error.h"
#include "support/file.h"
#include "support/places.h"

#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <stb_image_write.h>

#include <array>
#include <cstring>

namespace raystack {
namespace {

using namespace std::string_view_literals;

template <class Channel>
std::array<Channel, 4> texel(const TextureData& texture, int x, int y) {
    std::array<Channel, 4> value{};
    const std::size_t index = static_cast<std::size_t>(y) * texture.width + x;
    std::memcpy(value.data(), &texture.texels.at(index * sizeof value), sizeof value);
    return value;
}

using Floats = std::array<float, 4>;
using Bytes = std::array<std::uint8_t, 4>;

std::string refusal(std::string_view bytes) {
    try {
        decode_texture(bytes, "origin.img");
    } catch (const InputError& error) {
        EXPECT_EQ(error.file(), "origin.img");
        return error.cause();
    }
    return "";
}

class ImageFile : public testing::Test {
protected:
    /// An 8x8 display window, of which `window` holds `value`.
    TextureData through_exr(Imf::RgbaChannels channels, const Imath::Box2i& window, Imf::Rgba value) const {
        const Imath::V2i size = window.size() + Imath::V2i(1, 1);
        const std::vector<Imf::Rgba> pixels(static_cast<std::size_t>(size.x) * size.y, value);
        {
            Imf::RgbaOutputFile file((folder / "half.exr").c_str(), Imf::Header({{0, 0}, {7, 7}}, window),
                                     channels);
            file.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), window), 1, size.x);
            file.writePixels(size.y);
        }
        return load_texture(folder / "half.exr");
    }

    test::ScratchFolder folder;
    Image image{2, 2, {{1, 0, 0}, {0.1F, 1e30F, -3}, {0, 0, 1}, {1e-42F, infinite(), 0.25F}}};
};

TEST_F(ImageFile, FloatFormatsKeepEveryBit) {
    for (const char* name : {"a.exr", "a.PFM"}) {
        save_image(folder / name, image, 3, ToneMap::Filmic);
        const TextureData read = load_texture(folder / name);
        ASSERT_EQ(read.format, TexelFormat::Float);
        EXPECT_FALSE(read.has_alpha);
        for (int i = 0; i < 4; ++i) {
            const Color wanted = image.pixels[i];
            EXPECT_EQ(texel<float>(read, i % 2, i / 2), (Floats{wanted.x, wanted.y, wanted.z, 1})) << name;
        }
    }
}

TEST_F(ImageFile, PfmStartsWithTheBottomRow) {
    save_image(folder / "a.pfm", image, 0, ToneMap::None);
    EXPECT_TRUE(read_file(folder / "a.pfm").starts_with("PF\n2 2\n-1.0\n\0\0\0\0\0\0\0\0\0\0\x80\x3f"sv));

    const TextureData grey = decode_texture("Pf\n1 2\n1.0\n\x3f\x80\0\0\x40\0\0\0"sv, "big-endian.pfm");
    EXPECT_EQ(texel<float>(grey, 0, 0), (Floats{2, 2, 2, 1}));
    EXPECT_EQ(texel<float>(grey, 0, 1), (Floats{1, 1, 1, 1}));
}

TEST_F(ImageFile, PngIsExposedAndEncoded) {
    save_image(folder / "a.png", image, -1, ToneMap::None);
    const TextureData read = load_texture(folder / "a.png");
    EXPECT_EQ(texel<std::uint8_t>(read, 0, 0), (Bytes{188, 0, 0, 255}));
    EXPECT_EQ(texel<std::uint8_t>(read, 0, 1), (Bytes{0, 0, 188, 255}));
    EXPECT_FALSE(read.has_alpha);
}

TEST_F(ImageFile, SixteenBitPngStaysSixteenBit) {
    // One grey texel of 0x1234, with alpha 0x8001.
    const TextureData read = decode_texture(
        "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x01\x00\x00\x00\x01"
        "\x10\x04\x00\x00\x00\xe5\x8c\xd0\x41\x00\x00\x00\x0d\x49\x44\x41\x54\x78\x9c\x63\x10\x32\x69\x60"
        "\x04\x00\x01\xea\x00\xc8\x73\x7f\x7a\xf9\x00\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60\x82"sv,
        "deep.png");
    ASSERT_EQ(read.format, TexelFormat::Short);
    EXPECT_TRUE(read.has_alpha);
    EXPECT_EQ(texel<std::uint16_t>(read, 0, 0),
              (std::array<std::uint16_t, 4>{0x1234, 0x1234, 0x1234, 0x8001}));
}

TEST_F(ImageFile, ExrDataWindowIsPlacedInTheDisplayWindow) {
    const TextureData read = through_exr(Imf::WRITE_RGBA, {{-2, 3}, {1, 4}}, {1, 2, 3, 0.5F});
    EXPECT_EQ(read.width, 8);
    EXPECT_EQ(texel<float>(read, 1, 3), (Floats{1, 2, 3, 0.5F}));
    EXPECT_EQ(texel<float>(read, 2, 3), (Floats{0, 0, 0, 0}));
    EXPECT_EQ(texel<float>(read, 1, 2), (Floats{0, 0, 0, 0}));
}

TEST_F(ImageFile, ExrLuminanceAndChromaBecomeRgb) {
    const Imath::Box2i whole{{0, 0}, {7, 7}};
    EXPECT_EQ(texel<float>(through_exr(Imf::WRITE_Y, whole, {2, 2, 2}), 5, 5), (Floats{2, 2, 2, 1}));
    const Floats orange = texel<float>(through_exr(Imf::WRITE_YC, whole, {1, 0.5F, 0.25F}), 4, 4);
    EXPECT_NEAR(orange[0], 1, 0.02);
    EXPECT_NEAR(orange[2], 0.25, 0.02);
}

TEST_F(ImageFile, ReadsADwaCompressedSky) {
    const std::filesystem::path path = test::public_path("skies/sunrise.exr");
    SKIP_WITHOUT(path);
    const TextureData sky = load_texture(path);
    EXPECT_EQ(sky.width, 2 * sky.height);
    const Floats zenith = texel<float>(sky, 0, 0);
    EXPECT_GT(zenith[2], zenith[0]);
}

TEST_F(ImageFile, EveryFormatIsReadWholeAndRefusedWhenCut) {
    constexpr int side = 32;
    constexpr std::size_t count = std::size_t{side} * side;
    std::vector<std::uint8_t> bytes(3 * count);
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<std::uint8_t>(i * i / 7);
    const std::vector<float> floats(bytes.begin(), bytes.end());
    stbi_write_png((folder / "png").c_str(), side, side, 3, bytes.data(), 0);
    stbi_write_jpg((folder / "jpg").c_str(), side, side, 3, bytes.data(), 90);
    stbi_write_tga((folder / "tga").c_str(), side, side, 3, bytes.data());
    stbi_write_bmp((folder / "bmp").c_str(), side, side, 3, bytes.data());
    stbi_write_hdr((folder / "hdr").c_str(), side, side, 3, floats.data());
    for (const char* name : {"a.exr", "a.pfm"})
        save_image(folder / name, {side, side, std::vector(count, splat(1))}, 0, ToneMap::None);

    for (const char* name : {"png", "jpg", "tga", "bmp", "hdr", "a.exr", "a.pfm"}) {
        const std::string whole = read_file(folder / name);
        EXPECT_EQ(decode_texture(whole, name).height, side) << name;
        for (std::size_t tenths = 0; tenths < 10; ++tenths)
            EXPECT_NE(refusal(whole.substr(0, whole.size() * tenths / 10)), "") << name << " " << tenths;
    }
    EXPECT_EQ(load_texture(folder / "hdr").format, TexelFormat::Float);
}

TEST_F(ImageFile, AcesPrimariesBecomeRec709) {
    Imf::Header header(1, 1);
    Imf::addChromaticities(header,
                           {{0.713F, 0.293F}, {0.165F, 0.83F}, {0.128F, 0.044F}, {0.32168F, 0.33767F}});
    {
        const Imf::Rgba red(1, 0, 0);
        Imf::RgbaOutputFile file((folder / "aces.exr").c_str(), header, Imf::WRITE_RGB);
        file.setFrameBuffer(&red, 1, 1);
        file.writePixels(1);
    }
    const Floats read = texel<float>(load_texture(folder / "aces.exr"), 0, 0);
    const Floats published{1.70505F, -0.13026F, -0.024F}; // the first column of the matrix from ACEScg
    for (int i = 0; i < 3; ++i) EXPECT_NEAR(read[i], published[i], 1e-3);
}

TEST_F(ImageFile, ARadianceTexelIsItsMantissaTimesAPowerOfTwo) {
    const TextureData read = decode_texture(
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x40\x20\x81\x80\0\0\x83"sv, "a.hdr");
    EXPECT_EQ(texel<float>(read, 0, 0), (Floats{1, 0.5F, 0.25F, 1}));
    EXPECT_EQ(texel<float>(read, 1, 0), (Floats{4, 0, 0, 1}));
}

TEST_F(ImageFile, AHeaderThatClaimsTooMuchIsRefusedUnread) {
    const auto says = [](const std::string& bytes, std::string_view cause) {
        return testing::AssertionResult(refusal(bytes).find(cause) != std::string::npos) << refusal(bytes);
    };
    for (const char* name : {"a.png", "a.exr"}) save_image(folder / name, image, 0, ToneMap::None);
    std::string png = read_file(folder / "a.png");
    EXPECT_TRUE(says(png.replace(16, 8, "\0\1\0\1\0\0\0\1"sv), "65537x1, past the limit"));
    EXPECT_TRUE(says(png.replace(16, 8, "\xff\0\0\0\xff\0\0\0"sv), "past the limit"));
    EXPECT_TRUE(says(png.replace(16, 8, "\0\0\x40\0\0\0\x40\0"sv), "cannot hold 16384x16384"));
    EXPECT_TRUE(says("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8192 +X 16384\n", "cannot hold"));

    std::string exr = read_file(folder / "a.exr");
    const std::size_t corner =
        exr.find("dataWindow\0box2i\0"sv) + 17 + 3 * sizeof(int); // past its size and minimum
    EXPECT_TRUE(
        says(exr.replace(corner, 8, "\0\0\0\x10\0\0\0\x10"sv), "268435457x268435457, past the limit"));
    EXPECT_NE(refusal(exr.replace(corner, 8, "\xff\x3f\0\0\xff\x3f\0\0"sv)), "");
}

TEST_F(ImageFile, RefusesWhatItCannotHandle) {
    EXPECT_TRUE(refusal("plain text, not an image").starts_with("not a readable"));
    EXPECT_TRUE(refusal("PF\n60000 60000\n-1\n").starts_with("the image is 60000x60000, past the limit"));
    EXPECT_THROW(save_image(folder / "a.jpg", image, 0, ToneMap::None), InputError);
    EXPECT_THROW(save_image(folder / "absent/a.png", image, 0, ToneMap::None), InputError);
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

} // namespace
} // namespace raystack
