// From the records in a program's journal to its capture's tracks and histories.
#pragma once

#include "capture/event_reader.h"

#include <raystack/probe/host/chunks.h>

namespace raystack {

struct RawHistory {
    std::uint32_t table;
    probe::HistoryHead head;
    std::vector<probe::Record> records;
};

/// What can be converted only when all of the journal's sites and launches are known. The keys are tables.
struct JournalRecords {
    std::map<std::uint32_t, std::vector<probe::Record>> records;
    std::map<std::uint32_t, std::vector<probe::OmittedEntry>> omitted;
    std::vector<RawHistory> histories;
    bool names_pixels = false; ///< whether the program passed an RS_PIXEL
};

/// Each has three axes, which are brought into range.
LaunchShape shape_of(const std::uint32_t* grid, const std::uint32_t* block, Site site);

/// Host code, if there is any, becomes a last launch. Throws Damage.
void add_records(Capture& capture, EventReader& events, const JournalRecords& journal);

} // namespace raystack
