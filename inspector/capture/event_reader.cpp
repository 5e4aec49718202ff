#include "capture/event_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <unordered_map>
#include <utility>

namespace raystack {
namespace {

template <std::size_t Size>
std::string text_of(const char (&field)[Size]) {
    return {field, strnlen(field, Size)};
}

std::optional<int> known(std::uint32_t word) {
    return word == probe::unknown ? std::nullopt : std::optional(static_cast<int>(word));
}

ThreadId thread_of(const probe::Record& record) {
    return {record.launch, record.block, record.thread};
}

/// A stable counting sort: there are far fewer threads than records.
std::vector<const probe::Record*> by_thread(std::span<const probe::Record> records) {
    const auto hash = [](const ThreadId& id) {
        return std::size_t{id.launch} << 48 ^ std::size_t{id.block} << 16 ^ id.thread;
    };
    std::unordered_map<ThreadId, std::size_t, decltype(hash)> places;
    std::vector<std::size_t*> place_of;
    place_of.reserve(records.size());
    for (const probe::Record& record : records) ++*place_of.emplace_back(&places[thread_of(record)]);

    std::vector<std::pair<ThreadId, std::size_t*>> threads;
    threads.reserve(places.size());
    for (auto& [thread, count] : places) threads.emplace_back(thread, &count);
    std::ranges::sort(threads);
    for (std::size_t next = 0; const auto& [thread, count] : threads) next += std::exchange(*count, next);

    std::vector<const probe::Record*> order(records.size());
    for (std::size_t i = 0; i < records.size(); ++i) order[(*place_of[i])++] = &records[i];
    return order;
}

bool holds_numbers(const Event& event, int room) {
    const int words = event.count * (is_wide(event.type) ? 2 : 1);
    return event.type <= ScalarType::Word && event.type != ScalarType::Text &&
           event.type != ScalarType::Label && words >= 1 && words <= room;
}

} // namespace

std::vector<RawTrack> split_into_tracks(std::span<const probe::Record> records) {

    std::vector<RawTrack> tracks;
    Track now;
    for (const probe::Record* record : by_thread(records)) {
        if (now.thread != thread_of(*record)) now = {thread_of(*record)};
        const auto& words = record->payload.words;
        if (record->kind == EventKind::Shape) continue;
        if (record->kind == EventKind::Pixel) {
            now = {now.thread, Pixel{static_cast<int>(words[0]), static_cast<int>(words[1])},
                   known(words[2])};
            continue;
        }
        if (record->kind == EventKind::Sample) {
            now.sample = known(words[0]);
            continue;
        }
        if (record->kind == EventKind::Finding) { // a scan records nothing else, so these say where they are
            if (const auto x = known(words[probe::PixelX]); x && (record->count & probe::PixelGuessed) == 0)
                now.pixel = Pixel{*x, static_cast<int>(words[probe::PixelY])};
            now.sample = known(words[probe::SampleIndex]);
        }
        if (tracks.empty() || tracks.back().track != now) tracks.push_back({now, {}});
        tracks.back().records.push_back(record);
    }
    return tracks;
}

bool is_sound(const Event& event, const Capture& capture) {
    const std::size_t sites = capture.sites.size();
    const auto is_access = [&](int word) {
        return static_cast<AccessKind>(event.words[word]) <= AccessKind::Atomic;
    };
    if (event.site >= sites || event.kind > EventKind::SlotValue) return false;
    switch (event.kind) {
    case EventKind::Value:
    case EventKind::SlotValue:
        if (event.type == ScalarType::Text) return event.count == 1 && event.words[0] < sites;
        return holds_numbers(event, probe::payload_words);
    case EventKind::More:
        if (event.count > 0) return holds_numbers(event, probe::payload_words);
        return event.words[probe::OtherSite] < sites && is_access(probe::OwnAccess) &&
               is_access(probe::OtherAccess);
    case EventKind::Access:
        return holds_numbers(event, probe::AccessedArray) && event.words[probe::AccessedArray] < sites &&
               is_access(probe::HowAccessed);
    case EventKind::Ray: return static_cast<RayKind>(event.words[7]) <= RayKind::Unspecified;
    case EventKind::Finding:
        return event.words[probe::Kind] < probe::finding_kinds && event.words[probe::ArrayName] <= sites;
    default: return true;
    }
}

void EventReader::add_site(std::uint32_t table, const probe::Site& site) {
    if (site.slot >= probe::site_slots) return;
    std::string file = text_of(site.file);
    std::ranges::replace(file, '\\', '/');
    file = std::filesystem::path(file).lexically_normal().string();
    if (file.starts_with(naming_.source_root)) file.erase(0, naming_.source_root.size());
    if (file.empty()) add_array_name(text_of(site.name));

    if (by_slot_.size() <= table) by_slot_.resize(table + 1);
    by_slot_[table].resize(probe::site_slots);
    by_slot_[table][site.slot] = &slots_.emplace_back(Slot{{text_of(site.name), file, site.line}});
}

void EventReader::add_array_name(const std::string& name) {
    by_hash_[probe::hash_of_name(name.c_str())] = name;
}

std::string EventReader::array_name(std::uint32_t hash) const {
    const auto found = by_hash_.find(hash);
    return found != by_hash_.end() ? found->second : "an array";
}

std::optional<std::uint32_t> EventReader::site_at(std::uint32_t table, std::uint32_t slot) {
    if (table >= by_slot_.size() || slot >= by_slot_[table].size() || by_slot_[table][slot] == nullptr)
        return {};
    Slot& entry = *by_slot_[table][slot];
    if (!entry.number) entry.number = number(entry.site);
    return entry.number;
}

std::uint32_t EventReader::number(const Site& site) {
    const auto [entry, added] =
        numbers_.try_emplace({site.name, site.file, site.line}, capture_.sites.size());
    if (added) capture_.sites.push_back(site);
    return entry->second;
}

/// Turns the slots and hashes among the event's words into the capture's sites.
bool EventReader::name_parts(std::uint32_t table, Event& event) {
    auto& words = event.words;
    if (event.kind == EventKind::Finding && words[probe::ArrayName] != 0)
        words[probe::ArrayName] = number({array_name(words[probe::ArrayName])}) + 1;
    if (event.kind == EventKind::Access)
        words[probe::AccessedArray] = number({array_name(words[probe::AccessedArray])});
    if (event.kind == EventKind::More && event.count == 0)
        words[probe::OtherSite] = site_at(table, words[probe::OtherSite]).value_or(event.site);
    if (event.type != ScalarType::Text && event.type != ScalarType::Label) return true;

    if (words[0] >= probe::site_slots || by_slot_[table][words[0]] == nullptr) return false;
    std::string text = by_slot_[table][words[0]]->site.name;
    if (event.type == ScalarType::Label)
        text = naming_.label ? naming_.label(text, words[1]) : fmt::format("{} {}", text, words[1]);
    event.type = ScalarType::Text;
    words = {number({text})};
    return true;
}

std::optional<Event> EventReader::convert(std::uint32_t table, const probe::Record& record) {
    if (const std::optional<std::uint32_t> site = site_at(table, record.site)) {
        Event event{record.kind,  record.type, record.count,
                    record.unset, *site,       std::to_array(record.payload.words)};
        if (name_parts(table, event) && is_sound(event, capture_)) return event;
    }
    ++capture_.dropped;
    return {};
}

Track EventReader::convert(std::uint32_t table, RawTrack raw) {
    raw.track.events.reserve(raw.records.size());
    for (const probe::Record* record : raw.records)
        if (const std::optional<Event> event = convert(table, *record)) raw.track.events.push_back(*event);
    return std::move(raw.track);
}

} // namespace raystack
