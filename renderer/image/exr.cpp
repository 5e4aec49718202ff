#include "image/exr.h"

#include "image/texels.h"
#include "support/error.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfVersion.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

namespace raystack {
namespace {

constexpr std::array<const char*, 3> rgb{"R", "G", "B"};

std::int64_t width_of(const Imath::Box2i& window) {
    return std::int64_t{window.max.x} - window.min.x + 1;
}

std::int64_t height_of(const Imath::Box2i& window) {
    return std::int64_t{window.max.y} - window.min.y + 1;
}

TextureData blank_window(const Imath::Box2i& window, bool has_alpha) {
    return blank_texture(width_of(window), height_of(window), TexelFormat::Float, has_alpha);
}

/// What precedes R, G, B and A in the channels' names: nothing, or else the first layer with a colour.
std::optional<std::string> colour_layer(const Imf::ChannelList& channels) {
    for (const char* name : rgb)
        if (channels.findChannel(name) != nullptr) return "";
    if (channels.findChannel("Y") != nullptr) return std::nullopt;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        const std::string name = channel.name();
        if (name.ends_with(".R")) return name.substr(0, name.size() - 1);
    }
    throw InputError("the image has neither R, G and B nor Y channels");
}

TextureData read_channels(Imf::InputFile& file) {
    const Imf::Header& header = file.header();
    const Imath::Box2i window = header.dataWindow();
    const std::optional<std::string> layer = colour_layer(header.channels());
    const std::string alpha = layer.value_or("") + "A";
    TextureData texture{static_cast<int>(width_of(window)), static_cast<int>(height_of(window)),
                        TexelFormat::Float, header.channels().findChannel(alpha) != nullptr};
    const std::size_t row_size = sizeof(Vec4) * texture.width;
    texture.texels.reserve(row_size * texture.height);

    Imf::FrameBuffer frame;
    const auto bind = [&](const std::string& name, std::size_t channel, double fill) {
        frame.insert(name, Imf::Slice::Make(Imf::FLOAT, texture.texels.data() + channel * sizeof(float),
                                            window, sizeof(Vec4), row_size, 1, 1, fill));
    };
    if (layer)
        for (std::size_t channel = 0; channel < 3; ++channel) bind(*layer + rgb[channel], channel, 0);
    else
        bind("Y", 0, 0);
    bind(alpha, 3, 1);
    file.setFrameBuffer(frame);
    constexpr int band = 256; // memory is touched only as far as the file holds what it claims
    for (int first = 0; first < texture.height; first += band) {
        const int end = std::min(first + band, texture.height);
        texture.texels.resize(row_size * end);
        file.readPixels(window.min.y + first, window.min.y + end - 1);
    }

    if (layer) return texture;
    for (std::size_t texel = 0; texel < texture.texels.size(); texel += sizeof(Vec4))
        for (std::size_t channel = 1; channel < 3; ++channel)
            std::memcpy(&texture.texels[texel + channel * sizeof(float)], &texture.texels[texel],
                        sizeof(float));
    return texture;
}

/// Only the library's half-precision interface rebuilds colour from subsampled chroma.
TextureData read_luminance_chroma(Imf::IStream& stream) {
    Imf::RgbaInputFile file(stream);
    const Imath::Box2i window = file.dataWindow();
    TextureData texture = blank_window(window, (file.channels() & Imf::WRITE_A) != 0);
    std::vector<Imf::Rgba> halves(texture.texels.size() / sizeof(Vec4));
    file.setFrameBuffer(Imf::ComputeBasePointer(halves.data(), window), 1, texture.width);
    file.readPixels(window.min.y, window.max.y);
    for (std::size_t i = 0; i < halves.size(); ++i) {
        const Vec4 texel{halves[i].r, halves[i].g, halves[i].b, halves[i].a};
        std::memcpy(&texture.texels[i * sizeof texel], &texel, sizeof texel);
    }
    return texture;
}

/// The library sizes its tables from the header as it opens a file, so the header is read alone first.
void require_exr_size(Imf::IStream& stream) {
    std::array<int, 2> start{}; // the magic number and the version
    stream.read(reinterpret_cast<char*>(start.data()), sizeof start);
    if (Imf::isNonImage(start[1])) throw InputError("deep EXR images are not supported");
    Imf::Header header;
    header.readFrom(stream, start[1]);
    for (const Imath::Box2i& window : {header.dataWindow(), header.displayWindow()})
        require_texture_size(width_of(window), height_of(window));
    if (header.hasTileDescription())
        require_texture_size(header.tileDescription().xSize, header.tileDescription().ySize);
    stream.seekg(0);
}

/// From other primaries, such as those of ACES, through XYZ, and with their white kept white.
void convert_to_rec709(TextureData& texture, const Imf::Chromaticities& primaries) {
    const Imf::Chromaticities rec709;
    const auto is_close = [](const Imath::V2f& a, const Imath::V2f& b) {
        return a.equalWithAbsError(b, 1e-3F);
    };
    if (is_close(primaries.red, rec709.red) && is_close(primaries.green, rec709.green) &&
        is_close(primaries.blue, rec709.blue) && is_close(primaries.white, rec709.white))
        return;

    const Imath::M44f to_cones(0.8951F, -0.7502F, 0.0389F, 0, 0.2664F, 1.7135F, -0.0685F, 0, -0.1614F,
                               0.0367F, 1.0296F, 0, 0, 0, 0, 1); // Bradford's, for row vectors
    const Imath::M44f from = Imf::RGBtoXYZ(primaries, 1) * to_cones;
    const Imath::M44f to = Imf::RGBtoXYZ(rec709, 1) * to_cones;
    const Imath::V3f white(1);
    const Imath::M44f matrix = from * Imath::M44f().setScale((white * to) / (white * from)) * to.inverse();
    for (std::size_t at = 0; at < texture.texels.size(); at += sizeof(Vec4)) {
        Imath::V3f color;
        std::memcpy(color.getValue(), &texture.texels[at], sizeof color);
        matrix.multDirMatrix(Imath::V3f(color), color);
        std::memcpy(&texture.texels[at], color.getValue(), sizeof color);
    }
}

TextureData reframe(const TextureData& data, const Imath::Box2i& from, const Imath::Box2i& to) {
    TextureData framed = blank_window(to, data.has_alpha);
    const Vec4 outside{0, 0, 0, data.has_alpha ? 0.0F : 1.0F};
    std::uint8_t* out = framed.texels.data();
    for (std::int64_t y = to.min.y; y <= to.max.y; ++y) {
        for (std::int64_t x = to.min.x; x <= to.max.x; ++x, out += sizeof(Vec4)) {
            const void* texel = &outside;
            if (from.intersects(Imath::V2i(static_cast<int>(x), static_cast<int>(y))))
                texel = &data.texels[((y - from.min.y) * data.width + x - from.min.x) * sizeof(Vec4)];
            std::memcpy(out, texel, sizeof(Vec4));
        }
    }
    return framed;
}

} // namespace

bool is_exr(std::string_view bytes) {
    return bytes.starts_with("v/1\x01");
}

TextureData decode_exr(std::string_view bytes) try {
    Imf::StdISStream stream;
    stream.str(std::string(bytes));
    require_exr_size(stream);
    Imf::InputFile file(stream);
    if (!file.isComplete()) throw InputError("the image is truncated");
    const Imf::Header& header = file.header();

    TextureData data;
    if (header.channels().findChannel("RY") != nullptr) {
        stream.seekg(0);
        data = read_luminance_chroma(stream);
    } else {
        data = read_channels(file);
    }
    if (Imf::hasChromaticities(header)) convert_to_rec709(data, Imf::chromaticities(header));
    if (header.dataWindow() == header.displayWindow()) return data;
    return reframe(data, header.dataWindow(), header.displayWindow());
} catch (const Iex::BaseExc& error) {
    // The library starts with the stream's name, which for memory says nothing.
    const std::string message = error.what();
    const std::size_t name_end = message.rfind("\". ");
    throw InputError("cannot decode the EXR image: " +
                     (name_end == std::string::npos ? message : message.substr(name_end + 3)));
}

std::string encode_exr(const Image& image) {
    Imf::Header header(image.width, image.height);
    header.compression() = Imf::ZIP_COMPRESSION;
    Imf::FrameBuffer frame;
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const char* first = reinterpret_cast<const char*>(image.pixels.data()) + channel * sizeof(float);
        header.channels().insert(rgb[channel], Imf::Channel(Imf::FLOAT));
        frame.insert(rgb[channel], Imf::Slice::Make(Imf::FLOAT, first, header.dataWindow(), sizeof(Color),
                                                    sizeof(Color) * image.width));
    }

    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header); // its destructor writes the table of offsets
        file.setFrameBuffer(frame);
        file.writePixels(image.height);
    }
    return stream.str();
}

} // namespace raystack
