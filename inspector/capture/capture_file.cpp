#include "capture/capture_file.h"

#include "capture/bytes.h"
#include "capture/event_reader.h"
#include "capture/journal.h"
#include "capture/sections.h"
#include "support/compression.h"
#include "support/error.h"
#include "support/file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <bit>

namespace raystack {
namespace {

using namespace capture_bytes;
using nlohmann::json;

constexpr std::string_view magic = "RCAPTURE";
constexpr std::uint32_t indexed_version = 1;  ///< the built-in renderer's
constexpr std::uint32_t journal_version = 2;  ///< a user's program's
constexpr std::uint32_t sections_version = 3; ///< either, with its sources, image and scene
constexpr std::size_t largest_content = std::size_t{1} << 31;

// Events are stored as they lie in memory.
static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(Event) == 40 && std::has_unique_object_representations_v<Event>);

using Bits3 = std::array<std::uint32_t, 3>;

json to_json(const std::optional<Pixel>& pixel) {
    return pixel ? json{pixel->x, pixel->y} : json();
}

std::optional<Pixel> to_pixel(const json& pair) {
    if (pair.is_null()) return {};
    return Pixel{pair.at(0), pair.at(1)};
}

json index_of(const Capture& capture) {
    json index = {{"version", capture.version},
                  {"device", capture.device},
                  {"device_name", capture.device_name},
                  {"integrator", capture.integrator},
                  {"pixel", to_json(capture.pixel)},
                  {"value_bits", capture.value ? json(std::bit_cast<Bits3>(*capture.value)) : json()},
                  {"verified", capture.verified ? json(*capture.verified) : json()},
                  {"dropped", capture.dropped},
                  {"launches", json::array()},
                  {"sites", json::array()},
                  {"tracks", json::array()}};
    for (const LaunchShape& launch : capture.launches)
        index["launches"].push_back({{"grid", launch.grid}, {"block", launch.block}});
    for (const Site& site : capture.sites)
        index["sites"].push_back({{"name", site.name}, {"file", site.file}, {"line", site.line}});
    for (const Track& track : capture.tracks) {
        index["tracks"].push_back({{"launch", track.thread.launch},
                                   {"block", track.thread.block},
                                   {"thread", track.thread.thread},
                                   {"pixel", to_json(track.pixel)},
                                   {"sample", track.sample ? json(*track.sample) : json()},
                                   {"events", track.events.size()}});
    }
    return index;
}

Track read_track(const json& entry, std::string_view& events, const Capture& capture) {
    Track track{{entry.at("launch"), entry.at("block"), entry.at("thread")}, to_pixel(entry.at("pixel"))};
    require(track.thread.launch < capture.launches.size());
    if (!entry.at("sample").is_null()) track.sample = entry.at("sample").get<int>();
    const std::string_view bytes = take(events, entry.at("events").get<std::uint32_t>() * sizeof(Event));
    track.events.resize(bytes.size() / sizeof(Event));
    bytes.copy(reinterpret_cast<char*>(track.events.data()), bytes.size());
    for (const Event& event : track.events) require(is_sound(event, capture));
    return track;
}

Capture read_content(std::string_view content) {
    const auto index_size = take<std::uint32_t>(content);
    const json index = json::parse(take(content, index_size));
    Capture capture{index.at("version"), index.at("device"), index.at("device_name"), index.at("integrator"),
                    to_pixel(index.at("pixel"))};
    if (const json& bits = index.at("value_bits"); !bits.is_null())
        capture.value = std::bit_cast<Float3>(bits.get<Bits3>());
    if (!index.at("verified").is_null()) capture.verified = index.at("verified").get<bool>();
    capture.dropped = index.at("dropped");
    for (const json& entry : index.at("launches")) {
        const LaunchShape launch{entry.at("grid"), entry.at("block")};
        for (int axis = 0; axis < 3; ++axis) require(launch.grid[axis] > 0 && launch.block[axis] > 0);
        capture.launches.push_back(launch);
    }
    for (const json& site : index.at("sites"))
        capture.sites.push_back({site.at("name"), site.at("file"), site.at("line")});
    for (const json& track : index.at("tracks"))
        capture.tracks.push_back(read_track(track, content, capture));
    require(content.empty());
    return capture;
}

std::string encode_records(const Capture& capture) {
    if (capture.program) return encode_journal(*capture.program);
    const std::string index = index_of(capture).dump(-1, ' ', false, json::error_handler_t::replace);
    std::string content;
    put(content, static_cast<std::uint32_t>(index.size()));
    content += index;
    for (const Track& track : capture.tracks)
        content.append(reinterpret_cast<const char*>(track.events.data()),
                       track.events.size() * sizeof(Event));

    std::string bytes(magic);
    put(bytes, indexed_version);
    return bytes + compress(content);
}

std::uint32_t take_version(std::string_view& bytes) {
    require(take(bytes, magic.size()) == magic);
    return take<std::uint32_t>(bytes);
}

Capture decode_records(std::string_view bytes) {
    if (take_version(bytes) == journal_version) return read_journal(bytes);
    const std::optional<std::string> content = decompress(bytes, largest_content);
    require(content.has_value());
    return read_content(*content);
}

} // namespace

std::string encode_capture(const Capture& capture) {
    if (!needs_sections(capture)) return encode_records(capture);
    std::string bytes(magic);
    put(bytes, sections_version);
    return bytes + encode_sections(capture, encode_records(capture));
}

Capture decode_capture(std::string_view bytes, const std::filesystem::path& origin) {
    if (!bytes.starts_with(magic)) throw InputError("not a RayStack capture (.rcapture)", origin);
    try {
        std::string_view body = bytes;
        const std::uint32_t version = take_version(body);
        if (version > sections_version) {
            throw InputError(fmt::format("the capture is of format version {}, and this RayStack reads up to "
                                         "version {}; use a newer RayStack",
                                         version, sections_version),
                             origin);
        }
        if (version != sections_version) return decode_records(bytes);
        Capture capture = decode_records(records_in(body));
        read_sections(body, capture);
        return capture;
    } catch (const Damage&) {
        throw InputError("the capture is truncated or damaged", origin);
    } catch (const json::exception& error) {
        throw InputError(fmt::format("the capture's index is damaged: {}", error.what()), origin);
    }
}

Capture load_capture(const std::filesystem::path& path) {
    return decode_capture(read_file(path), path);
}

void save_capture(const std::filesystem::path& path, const Capture& capture) {
    write_file(path, encode_capture(capture));
}

} // namespace raystack
