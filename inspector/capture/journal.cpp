#include "capture/journal.h"

#include "capture/journal_records.h"
#include "capture/published.h"
#include "capture/zstd_frames.h"

#include <raystack/probe/host/journal.h>
#include <raystack/probe/host/request.h>

#include <fmt/core.h>

#include <algorithm>

namespace raystack {
namespace {

using namespace capture_bytes;
using probe::ChunkType;

constexpr std::uint32_t most_tables = 1 << 12;

/// Up to one that is cut short. `visit` gets the head, and the chunk with it.
void for_each_chunk(std::string_view chunks, const auto& visit) {
    while (chunks.size() >= sizeof(probe::ChunkHead)) {
        const std::string_view whole = chunks;
        const auto head = take<probe::ChunkHead>(chunks);
        if (head.size > chunks.size()) break;
        chunks.remove_prefix(head.size);
        visit(head, whole.substr(0, sizeof head + head.size));
    }
}

class JournalReader {
public:
    Capture read(std::string_view chunks) && {
        read_chunks(chunks, true);
        require(has_request_);
        renumber_launches();
        program_.names_pixels = records_.names_pixels;
        add_records(capture_, events_, records_);
        add_warnings();
        return std::move(capture_);
    }

private:
    void read_chunks(std::string_view chunks, bool outermost) {
        for_each_chunk(chunks, [&](const probe::ChunkHead& head, std::string_view whole) {
            require(head.table < most_tables && head.type <= ChunkType::Frame);
            if (head.type == ChunkType::Packed) {
                require(outermost);
                read_chunks(inflated(whole.substr(sizeof head)), false);
            } else {
                program_.journal += whole;
                read_chunk(head, whole.substr(sizeof head));
            }
        });
    }

    void read_chunk(const probe::ChunkHead& head, std::string_view chunk) {
        switch (head.type) {
        case ChunkType::Request: return read_request(chunk);
        case ChunkType::Device:
            capture_.device = take_text(chunk);
            capture_.device_name = take_text(chunk);
            return;
        case ChunkType::Frame: {
            const auto frame = take<probe::FrameHead>(chunk);
            program_.frame = frame.number;
            first_launch_ = frame.first_launch;
            return;
        }
        case ChunkType::Launch: return begin_launch(chunk);
        case ChunkType::LaunchEnd: return end_launch(chunk);
        case ChunkType::Sites:
            while (!chunk.empty()) add_site(head.table, take<probe::Site>(chunk));
            return;
        case ChunkType::Records: return take_all(chunk, records_.records[head.table]);
        case ChunkType::Omitted: return take_all(chunk, records_.omitted[head.table] = {});
        case ChunkType::Name: return events_.add_array_name(take_text(chunk));
        case ChunkType::History:
            records_.histories.push_back({head.table, take<probe::HistoryHead>(chunk)});
            return take_all(chunk, records_.histories.back().records);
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
        if (std::strncmp(site.name, "RS_PIXEL", sizeof site.name) == 0) records_.names_pixels = true;
    }

    void begin_launch(std::string_view chunk) {
        auto head = take<probe::LaunchHead>(chunk);
        head.number -= first_launch_;
        require(head.number == capture_.launches.size());
        capture_.launches.push_back(
            shape_of(head.grid, head.block, {take_text(chunk), take_text(chunk), head.line}));
        if (program_.failure.empty()) program_.failed_launch = head.number; // until it ends
    }

    void end_launch(std::string_view chunk) {
        const auto head = take<probe::LaunchEndHead>(chunk);
        capture_.dropped += head.dropped;
        untracked_ += head.untracked;
        if (head.number - first_launch_ != program_.failed_launch || !program_.failure.empty()) return;
        program_.failure = take_text(chunk);
        if (program_.failure.empty()) program_.failed_launch.reset();
        if (program_.failure.find("too many resources requested for launch") != std::string::npos)
            program_.failure += " (probes take some registers; __launch_bounds__(THREADS_PER_BLOCK) on the "
                                "kernel makes it fit)";
    }

    void add_movement(std::string_view chunk) {
        auto head = take<probe::MovementHead>(chunk);
        head.launch -= first_launch_;
        require(head.launch < capture_.launches.size());
        program_.movements.push_back({head.launch, take_text(chunk), take_text(chunk), head.moved,
                                      head.rounded, head.index, head.before, head.after});
    }

    /// A frame's launches count from 0. A history may reach back into earlier frames, and is cut there.
    void renumber_launches() {
        if (first_launch_ == 0) return;
        const auto renumber = [&](std::vector<probe::Record>& records) {
            std::erase_if(records,
                          [&](const probe::Record& record) { return record.launch < first_launch_; });
            for (probe::Record& record : records)
                if (record.launch != probe::unknown) record.launch -= first_launch_;
        };
        for (auto& [table, records] : records_.records) renumber(records);
        for (RawHistory& history : records_.histories) renumber(history.records);
    }

    void add_warnings() {
        if (untracked_ > 0) {
            program_.warnings.push_back(
                fmt::format("{} accesses were not checked for races, for lack of room; "
                            "--tracked N makes room for N elements",
                            untracked_));
        }
        const auto flipped = std::ranges::find_if(program_.images, &PublishedImage::bottom_first);
        if (!records_.names_pixels && flipped != program_.images.end()) {
            program_.warnings.push_back(
                fmt::format("the image is flipped, but without RS_PIXEL a thread's pixel is its place in the "
                            "launch: row Y of the picture is captured as {} - Y",
                            flipped->height - 1));
        }
    }

    Capture capture_;
    ProgramRun& program_ = capture_.program.emplace();
    EventReader events_{capture_, {}};
    probe::Request request_;
    bool has_request_ = false;
    std::uint32_t first_launch_ = 0;
    std::uint64_t untracked_ = 0;
    JournalRecords records_;
};

} // namespace

std::uint64_t unpacked_size_of_journal(std::string_view chunks) {
    std::uint64_t size = 0;
    for_each_chunk(chunks, [&](const probe::ChunkHead& head, std::string_view whole) {
        size += head.type == ChunkType::Packed ? inflated_size(whole.substr(sizeof head)) : whole.size();
    });
    return size;
}

Capture read_journal(std::string_view chunks) {
    return JournalReader().read(chunks);
}

} // namespace raystack
