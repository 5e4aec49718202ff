#include "capture/recording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <map>
#include <tuple>

namespace raystack {
namespace {

template <std::size_t Size>
std::string text_of(const char (&field)[Size]) {
    return {field, strnlen(field, Size)};
}

/// Numbers sites in the order of their first use. The compiler may give one site several slots.
class SiteNumbers {
public:
    SiteNumbers(const Recording& recording, const Naming& naming, std::vector<Site>& sites)
        : naming_(naming), sites_(sites), by_slot_(probe::site_slots + 1) {
        for (const probe::Site& site : recording.sites) by_slot_.at(site.slot).raw = &site;
    }

    /// The record as an event, or nothing if a site that it names did not fit in the table.
    std::optional<Event> convert(const probe::Record& record) {
        Slot& slot = by_slot_.at(record.site);
        if (slot.raw == nullptr) return {};
        if (!slot.number) slot.number = number(cooked(*slot.raw));
        Event event{record.kind,  record.type,  record.count,
                    record.unset, *slot.number, std::to_array(record.payload.words)};
        if (event.type != ScalarType::Text && event.type != ScalarType::Label) return event;

        const probe::Site* raw = by_slot_.at(event.words[0]).raw;
        if (raw == nullptr) return {};
        std::string text = text_of(raw->name);
        if (event.type == ScalarType::Label) {
            const std::uint32_t index = event.words[1];
            text = naming_.label ? naming_.label(text, index) : fmt::format("{} {}", text, index);
        }
        event.type = ScalarType::Text;
        event.words = {number({text, "", 0})};
        return event;
    }

private:
    struct Slot {
        const probe::Site* raw = nullptr;
        std::optional<std::uint32_t> number;
    };

    Site cooked(const probe::Site& raw) const {
        std::string file = std::filesystem::path(text_of(raw.file)).lexically_normal().string();
        if (file.starts_with(naming_.source_root)) file.erase(0, naming_.source_root.size());
        return {text_of(raw.name), file, raw.line};
    }

    std::uint32_t number(const Site& site) {
        const auto [entry, added] = numbers_.try_emplace({site.name, site.file, site.line}, sites_.size());
        if (added) sites_.push_back(site);
        return entry->second;
    }

    const Naming& naming_;
    std::vector<Site>& sites_;
    std::vector<Slot> by_slot_;
    std::map<std::tuple<std::string, std::string, int>, std::uint32_t> numbers_;
};

struct RawTrack {
    Track track;
    std::vector<const probe::Record*> records;
};

std::optional<int> known(std::uint32_t word) {
    return word == probe::unknown ? std::nullopt : std::optional(static_cast<int>(word));
}

ThreadId thread_of(const probe::Record& record) {
    return {record.launch, record.block, record.thread};
}

/// Separates the threads, and cuts each wherever it turns to another pixel or sample.
std::vector<RawTrack> split(const std::vector<probe::Record>& records) {
    std::vector<const probe::Record*> order;
    order.reserve(records.size());
    for (const probe::Record& record : records) order.push_back(&record);
    std::ranges::sort(order, {},
                      [](const probe::Record* record) { return std::pair(thread_of(*record), record); });

    std::vector<RawTrack> tracks;
    Track now;
    for (const probe::Record* record : order) {
        if (now.thread != thread_of(*record)) now = {thread_of(*record)};
        const auto& words = record->payload.words;
        if (record->kind == EventKind::Pixel) {
            now = {now.thread, Pixel{static_cast<int>(words[0]), static_cast<int>(words[1])}};
            continue;
        }
        if (record->kind == EventKind::Sample) {
            now.sample = known(words[0]);
            continue;
        }
        if (record->kind == EventKind::Finding) { // a scan records nothing else, so these say where they are
            if (const auto x = known(words[probe::PixelX]))
                now.pixel = Pixel{*x, static_cast<int>(words[probe::PixelY])};
            now.sample = known(words[probe::SampleIndex]);
        }
        if (tracks.empty() || tracks.back().track != now) tracks.push_back({now, {}});
        tracks.back().records.push_back(record);
    }
    return tracks;
}

} // namespace

Capture to_capture(const Recording& recording, const Naming& naming) {
    std::vector<RawTrack> tracks = split(recording.records);
    std::ranges::sort(tracks, {}, [](const RawTrack& raw) {
        const Pixel pixel = raw.track.pixel.value_or(Pixel{});
        return std::tuple(raw.track.sample, pixel.y, pixel.x, raw.track.thread, raw.records.front());
    });

    Capture capture;
    capture.dropped = recording.dropped;
    SiteNumbers sites(recording, naming, capture.sites);
    for (RawTrack& raw : tracks) {
        raw.track.events.reserve(raw.records.size());
        for (const probe::Record* record : raw.records) {
            if (const std::optional<Event> event = sites.convert(*record)) {
                raw.track.events.push_back(*event);
            } else {
                ++capture.dropped;
            }
        }
        capture.tracks.push_back(std::move(raw.track));
    }
    return capture;
}

} // namespace raystack
