#include "capture/journal_records.h"

#include "capture/atomic_order.h"
#include "capture/bytes.h"

#include <algorithm>

namespace raystack {
namespace {

using capture_bytes::require;

class RecordConverter {
public:
    RecordConverter(Capture& capture, EventReader& events, const JournalRecords& journal)
        : capture_(capture), program_(*capture.program), events_(events), journal_(journal) {}

    void run() && {
        capture_.launches.push_back({{1, 1, 1}, {1U << 16, 1, 1}, {"host"}});
        for (const auto& [table, records] : journal_.records) add_tracks(table, records);
        for (auto& [thread, track] : chosen_) capture_.tracks.push_back(std::move(track));
        if (!has_host_code_) capture_.launches.pop_back();
        for (const RawHistory& history : journal_.histories) add_history(history);
        for (ElementHistory& history : program_.histories) order_atomics(history.accesses);
        for (const auto& [table, entries] : journal_.omitted) add_omissions(table, entries);
    }

private:
    /// Host code comes after the kernels.
    std::uint32_t launch_of(std::uint32_t number) {
        const auto host = static_cast<std::uint32_t>(capture_.launches.size() - 1);
        require(number == probe::unknown || number < host);
        has_host_code_ = has_host_code_ || number == probe::unknown;
        return std::min(number, host);
    }

    void add_tracks(std::uint32_t table, const std::vector<probe::Record>& records) {
        for (const probe::Record& record : records) {
            if (record.kind != EventKind::Shape) continue;
            LaunchShape& launch = capture_.launches[launch_of(record.launch)];
            launch = shape_of(record.payload.words, record.payload.words + 3, launch.site);
        }
        for (RawTrack& raw : split_into_tracks(records)) {
            const probe::Record& first = *raw.records.front();
            bool chosen = first.kind != EventKind::Finding || (first.count & probe::NotChosen) == 0;
            raw.track.thread.launch = launch_of(first.launch);
            if (!raw.track.pixel && !journal_.names_pixels) raw.track.pixel = guessed_pixel(raw, chosen);
            if (capture_.pixel && raw.track.pixel != capture_.pixel) chosen = false;
            if (!chosen)
                std::erase_if(raw.records,
                              [](const probe::Record* record) { return !tells_of_finding(*record); });
            if (raw.records.empty()) continue;
            Track track = events_.convert(table, std::move(raw));
            if (chosen) {
                const ThreadId thread = track.thread;
                chosen_.emplace(thread, std::move(track));
            } else {
                program_.others.push_back(std::move(track));
            }
        }
    }

    static bool tells_of_finding(const probe::Record& record) {
        return record.kind == EventKind::Finding || (record.kind == EventKind::More && record.count == 0);
    }

    /// In a program without RS_PIXEL, a thread's pixel is its place in the launch.
    std::optional<Pixel> guessed_pixel(const RawTrack& raw, bool chosen) const {
        if (chosen && capture_.pixel) return capture_.pixel;
        for (const probe::Record* record : raw.records) {
            const std::uint32_t* words = record->payload.words;
            if (record->kind == EventKind::Finding && words[probe::PixelX] != probe::unknown)
                return Pixel{static_cast<int>(words[probe::PixelX]), static_cast<int>(words[probe::PixelY])};
        }
        return {};
    }

    void add_history(const RawHistory& raw) {
        const std::string array = events_.array_name(raw.head.array);
        auto history = std::ranges::find_if(program_.histories, [&](const ElementHistory& known) {
            return known.array == array && known.index == raw.head.index;
        });
        // A later finding at the same element repeats the launches that are known.
        const bool repeats =
            history != program_.histories.end() && raw.head.continues == 0 && !history->accesses.empty();
        const std::uint32_t first_new = repeats ? history->accesses.back().thread.launch + 1 : 0;
        if (history == program_.histories.end())
            history = program_.histories.insert(history, {array, raw.head.index});
        history->was_asked_for = raw.head.continues != 0;
        history->whole = history->whole && raw.head.whole != 0;
        for (const probe::Record& record : raw.records) {
            require(record.kind == EventKind::Access && record.launch < capture_.launches.size());
            if (record.launch < first_new) continue;
            if (const std::optional<Event> event = events_.convert(raw.table, record))
                history->accesses.push_back({{record.launch, record.block, record.thread}, *event});
        }
    }

    void add_omissions(std::uint32_t table, const std::vector<probe::OmittedEntry>& entries) {
        for (const probe::OmittedEntry& entry : entries)
            if (const auto site = events_.site_at(table, entry.site))
                program_.omissions.push_back({entry.kind, *site, entry.count});
    }

    Capture& capture_;
    ProgramRun& program_;
    EventReader& events_;
    const JournalRecords& journal_;
    std::multimap<ThreadId, Track> chosen_; ///< one thread's tracks stay in their order
    bool has_host_code_ = false;
};

} // namespace

LaunchShape shape_of(const std::uint32_t* grid, const std::uint32_t* block, Site site) {
    LaunchShape shape{.site = std::move(site)};
    for (int axis = 0; axis < 3; ++axis) {
        shape.grid[axis] = std::max(grid[axis], 1U);
        shape.block[axis] = std::clamp(block[axis], 1U, 1U << 16);
    }
    return shape;
}

void add_records(Capture& capture, EventReader& events, const JournalRecords& journal) {
    RecordConverter(capture, events, journal).run();
}

} // namespace raystack
