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
#include <ImfStdIO.h>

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
    TextureData texture = blank_window(window, header.channels().findChannel(alpha) != nullptr);

    Imf::FrameBuffer frame;
    const auto bind = [&](const std::string& name, std::size_t channel, double fill) {
        frame.insert(name, Imf::Slice::Make(Imf::FLOAT, &texture.texels[channel * sizeof(float)], window,
                                            sizeof(Vec4), sizeof(Vec4) * texture.width, 1, 1, fill));
    };
    if (layer)
        for (std::size_t channel = 0; channel < 3; ++channel) bind(*layer + rgb[channel], channel, 0);
    else
        bind("Y", 0, 0);
    bind(alpha, 3, 1);
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);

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
    Imf::InputFile file(stream);
    const Imf::Header& header = file.header();

    TextureData data;
    if (header.channels().findChannel("RY") != nullptr) {
        stream.seekg(0);
        data = read_luminance_chroma(stream);
    } else {
        data = read_channels(file);
    }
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
