#include "capture/capture_file.h"

#include "capture/event_reader.h"
#include "capture/journal.h"
#include "capture/sections.h"
#include "capture/zstd_frames.h"
#include "support/error.h"
#include "support/file.h"
#include "support/size_limit.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <bit>
#include <utility>

namespace raystack {
namespace {

using namespace capture_bytes;
using nlohmann::json;

constexpr std::string_view magic = "RCAPTURE";
constexpr std::uint32_t indexed_version = 1;  ///< the built-in renderer's
constexpr std::uint32_t journal_version = 2;  ///< a user's program's
constexpr std::uint32_t sections_version = 3; ///< either, with its sources, image and scene

constexpr SizeLimit file_limit{"a capture", std::uint64_t{8} << 30};
constexpr SizeLimit unpacked_limit{"what a capture unpacks to", std::uint64_t{8} << 30};
constexpr std::size_t most_index_values = 1 << 24; ///< a track has 9, and a pixel at most 2^20 tracks

// Events are stored as they lie in memory.
static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(Event) == 40 && std::has_unique_object_representations_v<Event>);

using Bits3 = std::array<std::uint32_t, 3>;

/// The library's own conversions take any number, and wrap it or worse.
template <class Whole>
Whole whole_in(const json& number) {
    require(number.is_number_unsigned()
                ? std::in_range<Whole>(number.get<std::uint64_t>())
                : number.is_number_integer() && std::in_range<Whole>(number.get<std::int64_t>()));
    return number.get<Whole>();
}

Bits3 three_words(const json& list) {
    return {whole_in<U32>(list.at(0)), whole_in<U32>(list.at(1)), whole_in<U32>(list.at(2))};
}

json to_json(const std::optional<Pixel>& pixel) {
    return pixel ? json{pixel->x, pixel->y} : json();
}

std::optional<Pixel> to_pixel(const json& pair) {
    if (pair.is_null()) return {};
    return Pixel{whole_in<int>(pair.at(0)), whole_in<int>(pair.at(1))};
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
    const auto word = [&](const char* key) { return whole_in<U32>(entry.at(key)); };
    Track track{{word("launch"), word("block"), word("thread")}, to_pixel(entry.at("pixel"))};
    require(track.thread.launch < capture.launches.size());
    if (!entry.at("sample").is_null()) track.sample = whole_in<int>(entry.at("sample"));
    const std::string_view bytes = take(events, word("events") * sizeof(Event));
    track.events.resize(bytes.size() / sizeof(Event));
    bytes.copy(reinterpret_cast<char*>(track.events.data()), bytes.size());
    for (const Event& event : track.events) require(is_sound(event, capture));
    return track;
}

Capture read_content(std::string_view content, const std::filesystem::path& origin) {
    const std::string_view text = take(content, take<std::uint32_t>(content));
    if (count_json_values(text) > most_index_values)
        throw InputError(
            fmt::format("too large: the limit for a capture's index is {} values", most_index_values),
            origin);
    const json index = json::parse(text);
    Capture capture{index.at("version"), index.at("device"), index.at("device_name"), index.at("integrator"),
                    to_pixel(index.at("pixel"))};
    if (const json& bits = index.at("value_bits"); !bits.is_null())
        capture.value = std::bit_cast<Float3>(three_words(bits));
    if (!index.at("verified").is_null()) capture.verified = index.at("verified").get<bool>();
    capture.dropped = whole_in<std::uint64_t>(index.at("dropped"));
    for (const json& entry : index.at("launches")) {
        const LaunchShape launch{three_words(entry.at("grid")), three_words(entry.at("block"))};
        for (int axis = 0; axis < 3; ++axis) require(launch.grid[axis] > 0 && launch.block[axis] > 0);
        capture.launches.push_back(launch);
    }
    for (const json& site : index.at("sites"))
        capture.sites.push_back({site.at("name"), site.at("file"), whole_in<int>(site.at("line"))});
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

Capture decode_records(std::string_view bytes, const std::filesystem::path& origin) {
    if (take_version(bytes) == journal_version) return read_journal(bytes);
    return read_content(inflated(bytes), origin);
}

std::uint64_t unpacked_size_of_records(std::string_view bytes) {
    return take_version(bytes) == journal_version ? unpacked_size_of_journal(bytes) : inflated_size(bytes);
}

/// Goes by the heads of a whole file's parts, and unpacks nothing.
void check_size(std::string_view bytes, const std::filesystem::path& origin) {
    file_limit.check(bytes.size(), origin);
    std::string_view body = bytes;
    unpacked_limit.check(take_version(body) == sections_version
                             ? unpacked_size_of_records(records_in(body)) + unpacked_size_of_sections(body)
                             : unpacked_size_of_records(bytes),
                         origin);
}

} // namespace

std::string encode_capture(const Capture& capture) {
    std::string bytes = encode_records(capture);
    if (needs_sections(capture)) {
        std::string head(magic);
        put(head, sections_version);
        bytes = head + encode_sections(capture, bytes);
    }
    check_size(bytes, {}); // or it would not open again
    return bytes;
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
        check_size(bytes, origin);
        if (version != sections_version) return decode_records(bytes, origin);
        Capture capture = decode_records(records_in(body), origin);
        read_sections(body, capture);
        return capture;
    } catch (const Damage&) {
        throw InputError("the capture is truncated or damaged", origin);
    } catch (const json::exception& error) {
        throw InputError(fmt::format("the capture's index is damaged: {}", error.what()), origin);
    }
}

Capture load_capture(const std::filesystem::path& path) {
    return decode_capture(file_limit.read(path), path);
}

void save_capture(const std::filesystem::path& path, const Capture& capture) {
    write_file(path, encode_capture(capture));
}

} // namespace raystack
