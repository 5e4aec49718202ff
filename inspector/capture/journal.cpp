#include "capture/journal.h"

#include "capture/bytes.h"
#include "capture/event_reader.h"
#include "capture/published.h"
#include "support/compression.h"

#include <raystack/probe/host/journal.h>
#include <raystack/probe/host/request.h>

#include <fmt/core.h>

#include <algorithm>

namespace raystack {
namespace {

using namespace capture_bytes;
using probe::Chunk;
using probe::ChunkType;

constexpr std::size_t largest_journal = std::size_t{1} << 32;
constexpr std::uint32_t most_tables = 1 << 12;

template <class Item>
void replace_by_name(std::vector<Item>& items, Item item) {
    const auto old = std::ranges::find(items, item.name, &Item::name);
    (old != items.end() ? *old : items.emplace_back()) = std::move(item);
}

class JournalReader {
public:
    Capture read(std::string_view chunks) && {
        read_chunks(chunks, true);
        require(has_request_);
        capture_.launches.push_back({{1, 1, 1}, {1U << 16, 1, 1}, {"host"}});
        for (const auto& [table, records] : records_) add_tracks(table, records);
        std::ranges::stable_sort(capture_.tracks, {}, &Track::thread);
        if (!has_host_code_) capture_.launches.pop_back();
        for (const RawHistory& history : histories_) add_history(history);
        for (const auto& [table, entries] : omitted_) add_omissions(table, entries);
        add_warnings();
        return std::move(capture_);
    }

private:
    struct RawHistory {
        std::uint32_t table;
        probe::HistoryHead head;
        std::vector<probe::Record> records;
    };

    void read_chunks(std::string_view chunks, bool outermost) {
        while (chunks.size() >= sizeof(probe::ChunkHead)) {
            const std::string_view whole = chunks;
            const auto head = take<probe::ChunkHead>(chunks);
            if (head.size > chunks.size()) break;
            const std::string_view chunk = take(chunks, head.size);
            require(head.table < most_tables && head.type <= ChunkType::Packed);
            if (head.type == ChunkType::Packed) {
                const std::optional<std::string> inner =
                    outermost ? decompress(chunk, largest_journal) : std::nullopt;
                require(inner.has_value());
                read_chunks(*inner, false);
            } else {
                program_.journal += whole.substr(0, sizeof head + head.size);
                read_chunk(head, chunk);
            }
        }
    }

    void read_chunk(const probe::ChunkHead& head, std::string_view chunk) {
        switch (head.type) {
        case ChunkType::Request: return read_request(chunk);
        case ChunkType::Device:
            capture_.device = take_text(chunk);
            capture_.device_name = take_text(chunk);
            return;
        case ChunkType::Launch: return begin_launch(chunk);
        case ChunkType::LaunchEnd: return end_launch(chunk);
        case ChunkType::Sites:
            while (!chunk.empty()) add_site(head.table, take<probe::Site>(chunk));
            return;
        case ChunkType::Records: return take_all(chunk, records_[head.table]);
        case ChunkType::Omitted: return take_all(chunk, omitted_[head.table] = {});
        case ChunkType::Name: return events_.add_array_name(take_text(chunk));
        case ChunkType::History:
            histories_.push_back({head.table, take<probe::HistoryHead>(chunk)});
            return take_all(chunk, histories_.back().records);
        case ChunkType::Movement: return add_movement(chunk);
        case ChunkType::Output: return replace_by_name(program_.outputs, read_output(chunk));
        case ChunkType::Image: return replace_by_name(program_.images, read_image(chunk));
        case ChunkType::Spheres: return take_all(chunk, program_.backdrop.spheres);
        case ChunkType::Triangles: return take_all(chunk, program_.backdrop.triangles);
        case ChunkType::Model: return program_.backdrop.models.push_back(take_text(chunk));
        case ChunkType::Warning: return program_.warnings.push_back(take_text(chunk));
        case ChunkType::Failure:
            if (program_.failure.empty()) program_.failure = take_text(chunk);
            return;
        default: program_.finished = true;
        }
    }

    void read_request(std::string_view chunk) {
        program_.request = take_text(chunk);
        probe::read_request(program_.request, request_);
        program_.wants_host_code = request_.kernel == "host";
        program_.wants_repeats = request_.orders;
        capture_.version = take_text(chunk);
        capture_.device = "cpu";
        capture_.device_name = "host code";
        if (request_.choice == probe::Choice::Pixel)
            capture_.pixel = Pixel{static_cast<int>(request_.x), static_cast<int>(request_.y)};
        has_request_ = true;
    }

    void add_site(std::uint32_t table, const probe::Site& site) {
        events_.add_site(table, site);
        names_pixels_ = names_pixels_ || std::strncmp(site.name, "RS_PIXEL", sizeof site.name) == 0;
    }

    static LaunchShape shape_of(const std::uint32_t* grid, const std::uint32_t* block, Site site) {
        LaunchShape shape{.site = std::move(site)};
        for (int axis = 0; axis < 3; ++axis) {
            shape.grid[axis] = std::max(grid[axis], 1U);
            shape.block[axis] = std::clamp(block[axis], 1U, 1U << 16);
        }
        return shape;
    }

    void begin_launch(std::string_view chunk) {
        const auto head = take<probe::LaunchHead>(chunk);
        require(head.number == capture_.launches.size());
        capture_.launches.push_back(
            shape_of(head.grid, head.block, {take_text(chunk), take_text(chunk), head.line}));
        if (program_.failure.empty()) program_.failed_launch = head.number; // until it ends
    }

    void end_launch(std::string_view chunk) {
        const auto head = take<probe::LaunchEndHead>(chunk);
        capture_.dropped += head.dropped;
        untracked_ += head.untracked;
        if (head.number != program_.failed_launch || !program_.failure.empty()) return;
        program_.failure = take_text(chunk);
        if (program_.failure.empty()) program_.failed_launch.reset();
    }

    void add_movement(std::string_view chunk) {
        const auto head = take<probe::MovementHead>(chunk);
        require(head.launch < capture_.launches.size());
        program_.movements.push_back({head.launch, take_text(chunk), take_text(chunk), head.moved,
                                      head.rounded, head.index, head.before, head.after});
    }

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
            if (!raw.track.pixel && !names_pixels_) raw.track.pixel = guessed_pixel(raw, chosen);
            if (capture_.pixel && raw.track.pixel != capture_.pixel) chosen = false;
            if (!chosen)
                std::erase_if(raw.records,
                              [](const probe::Record* record) { return !tells_of_finding(*record); });
            if (raw.records.empty()) continue;
            (chosen ? capture_.tracks : program_.others).push_back(events_.convert(table, std::move(raw)));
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
        const bool repeats = history != program_.histories.end() && raw.head.continues == 0 && !history->accesses.empty();
        const std::uint32_t first_new = repeats ? history->accesses.back().thread.launch + 1 : 0;
        if (history == program_.histories.end()) history = program_.histories.insert(history, {array, raw.head.index});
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

    void add_warnings() {
        if (untracked_ > 0) {
            program_.warnings.push_back(
                fmt::format("{} accesses were not checked for races, for lack of room; "
                            "--tracked N makes room for N elements",
                            untracked_));
        }
        if (!names_pixels_ && std::ranges::any_of(program_.images, &PublishedImage::bottom_first)) {
            program_.warnings.emplace_back(
                "the image is flipped, but without RS_PIXEL a thread's pixel is its place in "
                "the launch, so rows count from the bottom");
        }
    }

    Capture capture_;
    ProgramRun& program_ = capture_.program.emplace();
    EventReader events_{capture_, {}};
    probe::Request request_;
    bool has_request_ = false;
    bool names_pixels_ = false;
    bool has_host_code_ = false;
    std::uint64_t untracked_ = 0;
    std::map<std::uint32_t, std::vector<probe::Record>> records_;
    std::map<std::uint32_t, std::vector<probe::OmittedEntry>> omitted_;
    std::vector<RawHistory> histories_;
};

} // namespace

Capture read_journal(std::string_view chunks) {
    return JournalReader().read(chunks);
}

std::string encode_journal(const ProgramRun& program) {
    const std::string frame = compress(program.journal);
    return std::string(probe::journal_head, sizeof probe::journal_head) +
           Chunk(ChunkType::Packed).add(frame.data(), frame.size()).bytes();
}

void add_image(Capture& capture, const PublishedImage& image) {
    const probe::ImageHead head = {
        static_cast<U32>(image.width), static_cast<U32>(image.height), 3, 4, 0, 1, image.site.line};
    Chunk chunk(ChunkType::Image);
    chunk.add(head)
        .text(image.name)
        .text(image.site.file)
        .add(image.pixels.data(), image.pixels.size() * sizeof(Float3));
    capture.program->journal += chunk.bytes();
    replace_by_name(capture.program->images,
                    read_image(std::string_view(chunk.bytes()).substr(sizeof(probe::ChunkHead))));
}

void add_failure(Capture& capture, const std::string& cause) {
    if (!capture.program->failure.empty()) return;
    capture.program->failure = cause;
    capture.program->journal += Chunk(ChunkType::Failure).text(cause).bytes();
}

void add_warning(Capture& capture, const std::string& warning) {
    capture.program->warnings.push_back(warning);
    capture.program->journal += Chunk(ChunkType::Warning).text(warning).bytes();
}

} // namespace raystack
