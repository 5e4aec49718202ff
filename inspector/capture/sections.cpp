#include "capture/sections.h"

#include "capture/zstd_frames.h"

namespace raystack {
namespace {

using namespace capture_bytes;

// Released files must stay readable: add tags, and change none. A reader skips those that it does not know.
constexpr std::string_view records_tag = "RECS", sources_tag = "SRCS", seed_tag = "SEED",
                           verdict_tag = "VRFY", image_tag = "IMAG", scene_tag = "SCEN", end_tag = "END.";

struct ImageShape {
    std::int32_t width, height, samples;
    float exposure;
};

std::string encode_sources(const std::map<std::string, std::string>& sources) {
    std::string bytes;
    for (const auto& [file, text] : sources) {
        put_list(bytes, file);
        put_list(bytes, text);
    }
    return bytes;
}

void read_sources(std::string_view bytes, std::map<std::string, std::string>& sources) {
    while (!bytes.empty()) {
        std::string& text = sources[take_list<std::string>(bytes)];
        text = take_list<std::string>(bytes);
    }
}

std::string encode_saved_image(const SavedImage& image) {
    std::string bytes;
    put(bytes, ImageShape{image.width, image.height, image.samples, image.exposure});
    put_list(bytes, image.tone_map);
    put_list(bytes, image.pixels);
    return bytes;
}

SavedImage read_saved_image(std::string_view bytes) {
    const auto [width, height, samples, exposure] = take<ImageShape>(bytes);
    SavedImage image{width,
                     height,
                     samples,
                     exposure,
                     take_list<std::string>(bytes),
                     take_list<std::vector<Float3>>(bytes)};
    require(width > 0 && height > 0 && std::ssize(image.pixels) == std::int64_t{width} * height);
    return image;
}

} // namespace

bool needs_sections(const Capture& capture) {
    return !capture.sources.empty() || capture.seed || capture.image || !capture.packed_scene.empty() ||
           (capture.program && capture.verified);
}

std::string encode_sections(const Capture& capture, std::string_view records) {
    std::string bytes;
    const auto add = [&](std::string_view tag, std::string_view content) {
        put_list(bytes.append(tag), content);
    };
    add(records_tag, records);
    if (!capture.sources.empty()) add(sources_tag, compress(encode_sources(capture.sources)));
    if (capture.seed) add(seed_tag, {reinterpret_cast<const char*>(&*capture.seed), sizeof *capture.seed});
    if (capture.program && capture.verified) add(verdict_tag, *capture.verified ? "1" : "0");
    if (capture.image) add(image_tag, compress(encode_saved_image(*capture.image)));
    if (!capture.packed_scene.empty()) add(scene_tag, compress(capture.packed_scene));
    add(end_tag, "");
    return bytes;
}

std::string_view records_in(std::string_view sections) {
    require(take(sections, records_tag.size()) == records_tag);
    return take(sections, take<std::uint64_t>(sections));
}

std::uint64_t unpacked_size_of_sections(std::string_view sections) {
    std::uint64_t size = 0;
    while (!sections.empty()) {
        const std::string_view tag = take(sections, end_tag.size());
        const std::string_view content = take(sections, take<std::uint64_t>(sections));
        if (tag == sources_tag || tag == image_tag || tag == scene_tag) size += inflated_size(content);
    }
    return size;
}

void read_sections(std::string_view sections, Capture& capture) {
    for (std::string_view tag; tag != end_tag;) {
        tag = take(sections, end_tag.size());
        std::string_view content = take(sections, take<std::uint64_t>(sections));
        if (tag == sources_tag) read_sources(inflated(content), capture.sources);
        if (tag == seed_tag) capture.seed = take<std::uint32_t>(content);
        if (tag == verdict_tag) capture.verified = content == "1";
        if (tag == image_tag) capture.image = read_saved_image(inflated(content));
        if (tag == scene_tag) capture.packed_scene = inflated(content);
    }
    require(sections.empty());
}

} // namespace raystack
