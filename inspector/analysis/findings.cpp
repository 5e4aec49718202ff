#include "analysis/findings.h"

#include "analysis/lead.h"
#include "analysis/output_findings.h"

#include <algorithm>

namespace raystack {
namespace {

/// Far beyond any image; keeps a wild RS_PIXEL from sizing the map of pixels.
constexpr int largest_coordinate = 1 << 16;

/// The built-in renderer's threads are an accident of its schedule, and a program's are its own.
auto order_of(bool in_program, const ThreadId& thread, const std::optional<int>& sample,
              const std::optional<Pixel>& pixel) {
    const Pixel place = pixel.value_or(Pixel{});
    return std::tuple(in_program ? thread : ThreadId{}, sample, place.y, place.x);
}

void mark(std::vector<std::vector<bool>>& rows, Pixel pixel) {
    if (std::min(pixel.x, pixel.y) < 0 || std::max(pixel.x, pixel.y) >= largest_coordinate) return;
    if (std::ssize(rows) <= pixel.y) rows.resize(pixel.y + 1);
    std::vector<bool>& row = rows[pixel.y];
    if (std::ssize(row) <= pixel.x) row.resize(pixel.x + 1);
    row[pixel.x] = true;
}

bool concerns_slots(const Occurrence& found) {
    return found.kind == FindingKind::StackOverflow || found.kind == FindingKind::StackUnderflow ||
           found.kind == FindingKind::UnsetRead || (found.kind == FindingKind::OutOfBounds && !found.element);
}

/// Between findings that both come first in some thread, a bad access is the likelier cause of a bad number.
bool is_bad_number(FindingKind kind) {
    return kind == FindingKind::Nan || kind == FindingKind::Inf || kind == FindingKind::Negative;
}

} // namespace

void FindingList::add_repeats(const Capture& capture, const Track& first, std::span<const Pixel> pixels) {
    const Occurrence found = occurrence_at(capture, first, 0);
    Group& group = groups_.at({found.kind, found.site.file, found.site.line, 0});
    group.finding.count += pixels.size();
    for (const Pixel pixel : pixels) mark(group.rows, pixel);
}

void FindingList::add(const Capture& capture, const Track& track) {
    const bool in_program = capture.program.has_value();
    std::vector<const Group*> seen;
    for (std::size_t step = 0; step < track.events.size(); ++step) {
        const Event& event = track.events[step];
        if (event.kind != EventKind::Finding) continue;
        Occurrence found = occurrence_at(capture, track, step);
        Group& group =
            groups_[{found.kind, found.site.file, found.site.line, found.other ? found.other->site.line : 0}];
        by_site_[{found.kind, event.site}] = &group;
        if (std::ranges::find(seen, &group) != seen.end()) continue;
        Finding& first = group.finding;
        first.position = std::min(first.position, in_program ? event.words[probe::Position] : seen.size());
        seen.push_back(&group);

        if (!first.stack && concerns_slots(found)) first.stack = snapshot_before(capture, track, step);
        if (!first.lead && (found.kind == FindingKind::Nan || found.kind == FindingKind::Inf))
            first.lead = lead_behind(capture, track, step);
        const auto order = order_of(in_program, track.thread, track.sample, track.pixel);
        if (first.count++ == 0 || order < group.order) {
            group.order = order;
            if (in_program) first.index = index_in_launch(capture, found.thread);
            if (in_program) first.kernel = capture.launches[track.thread.launch].site.name;
            first.pixel = track.pixel;
            first.sample = track.sample;
            static_cast<Occurrence&>(first) = std::move(found);
        }
        if (track.pixel) mark(group.rows, *track.pixel);
    }
}

void FindingList::add(const Capture& capture) {
    by_site_.clear();
    for (const Track& track : capture.tracks) add(capture, track);
    if (!capture.program) return;
    for (const Track& track : capture.program->others) add(capture, track);
    for (const Omission& omission : capture.program->omissions) {
        if (const auto found = by_site_.find({omission.kind, omission.site}); found != by_site_.end())
            found->second->finding.count += omission.count;
    }
}

void FindingList::merge(std::span<const Finding> findings) {
    for (const Finding& other : findings) {
        Group& group = groups_[{other.kind, other.site.file, other.site.line, 0}];
        const std::uint64_t count = group.finding.count;
        const std::size_t position = std::min(group.finding.position, other.position);
        if (const auto order = order_of(false, {}, other.sample, other.pixel);
            count == 0 || order < group.order) {
            group.order = order;
            group.finding = other;
            group.finding.pixels.clear();
        }
        group.finding.count = count + other.count;
        group.finding.position = position;
        for (const Pixel pixel : other.pixels) mark(group.rows, pixel);
    }
}

std::vector<Finding> FindingList::sorted() const {
    std::vector<const Group*> order;
    order.reserve(groups_.size());
    for (const auto& [key, group] : groups_) order.push_back(&group);
    std::ranges::sort(order, {}, [](const Group* group) {
        const Finding& first = group->finding;
        return std::tuple(std::get<ThreadId>(group->order).launch, first.position,
                          first.index && is_bad_number(first.kind), group->order, first.kind, first.site.file,
                          first.site.line);
    });

    std::vector<Finding> findings;
    for (const Group* group : order) {
        Finding& finding = findings.emplace_back(group->finding);
        for (int y = 0; y < std::ssize(group->rows); ++y) {
            for (int x = 0; x < std::ssize(group->rows[y]); ++x)
                if (group->rows[y][x]) finding.pixels.push_back({x, y});
        }
    }
    return findings;
}

std::vector<Finding> findings_of(const Capture& capture) {
    FindingList list;
    list.add(capture);
    std::vector<Finding> findings = list.sorted();
    if (!capture.program) return findings;
    std::ranges::move(movement_findings(capture), std::back_inserter(findings));
    for (const PublishedImage& image : capture.program->images)
        std::ranges::move(image_findings(image), std::back_inserter(findings));
    return findings;
}

} // namespace raystack
