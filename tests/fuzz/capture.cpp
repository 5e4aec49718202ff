// A .rcapture. The second byte chooses the analysis. Layers:
//   F  a file                                   J  a journal's chunks
//   I  an index, a zero byte, events            E  events, for a fixed table of sites; P, of a program
//   T  a section's tag and content              S  a packed scene's text, a zero byte, its assets
#include "fuzz/targets.h"

#include "capture/capture_file.h"
#include "capture/event_reader.h"
#include "capture/zstd_frames.h"
#include "format/packed_scene.h"
#include "support/error.h"
#include "support/file.h"

namespace raystack::fuzz {
namespace {

using capture_bytes::put;
using capture_bytes::put_list;

std::string file_head(std::uint32_t version) {
    std::string bytes = "RCAPTURE";
    put(bytes, version);
    return bytes;
}

std::string file_with_section(std::string_view tag, std::string_view content) {
    static const std::string records = encode_capture({});
    std::string bytes = file_head(3);
    put_list(bytes.append("RECS"), records);
    put_list(bytes.append(tag), compress(content));
    put_list(bytes.append("END."), std::string());
    return bytes;
}

std::string file_of(char layer, std::string_view body) {
    if (layer == 'J') return file_head(2).append(body);
    if (layer == 'T' && body.size() >= 4) return file_with_section(body.substr(0, 4), body.substr(4));
    if (layer != 'I' && layer != 'S') return std::string(body);
    const std::string_view text = take_until(body, '\0');
    std::string content;
    if (layer == 'I') {
        put(content, static_cast<std::uint32_t>(text.size()));
        return file_head(1) + compress(content.append(text).append(body));
    }
    put(content, std::uint32_t{1});
    put_list(content, text);
    return file_with_section("SCEN", content.append(body));
}

/// Events that a file may not hold are left out, and each Pixel event starts a track.
Capture capture_of_events(std::string_view bytes, bool of_program) {
    Capture capture{
        .pixel = Pixel{2, 1}, .launches = {{{2, 1, 1}, {4, 3, 1}}, {.site = {"host"}}}, .tracks = {{}}};
    if (of_program) capture.program.emplace();
    for (const char* name :
         {"t", "ray", "object", "blocker", "throughput", "material", "light", "emission", "sky", "x"})
        capture.sites.push_back({name, "a.cu", static_cast<int>(capture.sites.size() / 2)});
    while (bytes.size() >= sizeof(Event)) {
        auto event = capture_bytes::take<Event>(bytes);
        event.site %= static_cast<U32>(capture.sites.size());
        const auto number = [&](int word) { return static_cast<int>(event.words[word]); };
        if (event.kind == EventKind::Pixel)
            capture.tracks.push_back({{event.words[3] % 2, event.words[4], event.words[5]},
                                      Pixel{number(0), number(1)},
                                      number(2)});
        else if (is_sound(event, capture))
            capture.tracks.back().events.push_back(event);
    }
    return capture;
}

bool run_capture(std::string_view input) {
    constexpr const char* file = "fuzzed.rcapture";
    if (input.size() < 2) return false;
    const char layer = input[0];
    const std::string_view body = input.substr(2);
    Capture capture;
    try {
        capture = layer == 'E' || layer == 'P' ? capture_of_events(body, layer == 'P')
                                               : decode_capture(file_of(layer, body), file);
        if (!capture.packed_scene.empty()) unpack_scene(capture, file);
    } catch (const InputError& error) {
        insist(error.file() == file, "a refusal does not name the file");
        return false;
    }
    if (capture.image) tone_map_of(*capture.image);
    analyse(capture, static_cast<unsigned char>(input[1]) % analysis_groups);
    return true;
}

std::string bytes_of(const Track& track, std::size_t most) {
    return {reinterpret_cast<const char*>(track.events.data()),
            std::min(track.events.size(), most) * sizeof(Event)};
}

/// Version 1's content, less the index's length and with a zero byte after the index.
std::string indexed_seed(const Capture& capture) {
    std::string content = capture_bytes::inflated(encode_capture(capture).substr(file_head(1).size()));
    std::string_view head = content;
    return content.insert(4 + capture_bytes::take<std::uint32_t>(head), 1, '\0').substr(4);
}

std::string packed_seed() {
    const MeshAsset mesh = share(
        MeshData{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .triangles = {{0, 1, 2}}, .slots = {0}});
    const std::string packed = pack_scene(
        {.textures = {{.id = "t", .asset = share(TextureData{1, 1, TexelFormat::Byte, false, {1, 2, 3, 4}})}},
         .meshes = {{.id = "a", .file = "/a.obj", .asset = mesh},
                    {.id = "b", .file = "/a.obj", .asset = mesh}},
         .kernel = {.file = "/k/a.cu", .asset = share(SourceData{{{"/k/a.cu", "code"}, {"/k/b.h", ""}}})}});
    std::string_view rest = std::string_view(packed).substr(4);
    const auto text = capture_bytes::take_list<std::string>(rest);
    return (text + '\0').append(rest);
}

Seeds capture_seeds(const std::filesystem::path& checkout) {
    const auto fixture = [&](char version) {
        return read_file(checkout /
                         (std::string("tests/inspector/fixtures/version-") + version + ".rcapture"));
    };
    Capture small = decode_capture(fixture('1'));
    for (Track& track : small.tracks) track.events.resize(30);
    const std::string events = bytes_of(decode_capture(file_of('J', small_journal())).tracks.at(0), 30);

    std::string sources = "T0SRCS", image = "T0IMAG";
    for (const std::string_view text : {"a.cu", "int main;"}) put_list(sources, text);
    put(image, std::array<std::int32_t, 4>{1, 1, 2, 0});
    put_list(image, std::string_view("filmic"));
    put_list(image, std::vector<Float3>(1));
    Seeds seeds{
        "F0" + fixture('1'), "F1" + fixture('2'), "F2" + fixture('3'), "S0" + packed_seed(), sources, image};
    for (char group = 0; group < static_cast<char>(analysis_groups); ++group) {
        seeds.push_back(std::string{'J', group} + small_journal());
        seeds.push_back(std::string{'I', group} + indexed_seed(small));
        seeds.push_back(std::string{'E', group} + bytes_of(small.tracks.back(), 30));
        seeds.push_back(std::string{'P', group} + events);
    }
    return seeds;
}

} // namespace

const Target capture_target{"capture", run_capture, capture_seeds};

} // namespace raystack::fuzz
