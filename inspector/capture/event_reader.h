// From a debug buffer's records to a capture's tracks.
#pragma once

#include "capture/recording.h"

#include <deque>
#include <map>
#include <span>

namespace raystack {

/// A track whose records are not yet converted.
struct RawTrack {
    Track track;
    std::vector<const probe::Record*> records;
};

/// Separates the threads, and cuts each wherever it turns to another pixel or sample. In order of thread.
std::vector<RawTrack> split_into_tracks(std::span<const probe::Record> records);

/// Whether everything that the event refers to exists, and its counts fit its words.
bool is_sound(const Event& event, const Capture& capture);

/// Numbers sites in the order of their first use. The compiler may give one site several slots.
class EventReader {
public:
    /// Adds to the capture's sites, and to `dropped` for a record whose site did not fit in the buffer.
    EventReader(Capture& capture, Naming naming) : capture_(capture), naming_(std::move(naming)) {}

    /// Each buffer has a table of its own.
    void add_site(std::uint32_t table, const probe::Site& site);
    void add_array_name(const std::string& name);

    std::optional<std::uint32_t> site_at(std::uint32_t table, std::uint32_t slot);
    std::string array_name(std::uint32_t hash) const;
    std::optional<Event> convert(std::uint32_t table, const probe::Record& record);
    Track convert(std::uint32_t table, RawTrack raw);

private:
    struct Slot {
        Site site;
        std::optional<std::uint32_t> number;
    };

    std::uint32_t number(const Site& site);
    bool name_parts(std::uint32_t table, Event& event);

    Capture& capture_;
    Naming naming_;
    std::vector<std::vector<Slot*>> by_slot_; ///< for each table
    std::deque<Slot> slots_;
    std::map<std::uint32_t, std::string> by_hash_;
    std::map<std::tuple<std::string, std::string, int>, std::uint32_t> numbers_;
};

} // namespace raystack
