#include "analysis/findings.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack {
namespace {

/// Far beyond any image; keeps a wild RS_PIXEL from sizing the map of pixels.
constexpr int largest_coordinate = 1 << 16;

auto order_of(const std::optional<int>& sample, const std::optional<Pixel>& pixel) {
    const Pixel place = pixel.value_or(Pixel{});
    return std::tuple(sample, place.y, place.x);
}

void mark(std::vector<std::vector<bool>>& rows, Pixel pixel) {
    if (std::min(pixel.x, pixel.y) < 0 || std::max(pixel.x, pixel.y) >= largest_coordinate) return;
    if (std::ssize(rows) <= pixel.y) rows.resize(pixel.y + 1);
    std::vector<bool>& row = rows[pixel.y];
    if (std::ssize(row) <= pixel.x) row.resize(pixel.x + 1);
    row[pixel.x] = true;
}

} // namespace

std::string_view name_of(FindingKind kind) {
    constexpr std::array<std::string_view, 12> names = {"nan",
                                                        "inf",
                                                        "negative",
                                                        "self_intersection",
                                                        "stack_overflow",
                                                        "stack_underflow",
                                                        "unset_read",
                                                        "out_of_bounds",
                                                        "check_failed",
                                                        "runaway_loop",
                                                        "race",
                                                        "shape_dependent"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string describe_finding(const Capture& capture, const Event& event) {
    const std::string& name = capture.sites[event.site].name;
    const auto a = static_cast<int>(event.words[probe::A]);
    const auto b = static_cast<int>(event.words[probe::B]);
    switch (const auto kind = static_cast<FindingKind>(event.words[probe::Kind])) {
    case FindingKind::Nan: return fmt::format("{} is NaN", name);
    case FindingKind::Inf: return fmt::format("{} is infinite", name);
    case FindingKind::Negative: return fmt::format("{} is negative", name);
    case FindingKind::StackOverflow:
        return fmt::format("a push was dropped: the stack is full at {} {}", b, b == 1 ? "slot" : "slots");
    case FindingKind::StackUnderflow: return fmt::format("{} on an empty stack", name);
    case FindingKind::OutOfBounds: return fmt::format("index {} is outside a size of {}", a, b);
    case FindingKind::CheckFailed: return fmt::format("check failed: {}", name);
    case FindingKind::RunawayLoop: return fmt::format("the loop was stopped after {} turns", a);
    default: return fmt::format("{} at {}", name_of(kind), name);
    }
}

void FindingList::add(const Capture& capture) {
    std::vector<const Group*> seen;
    for (const Track& track : capture.tracks) {
        seen.clear();
        for (const Event& event : track.events) {
            if (event.kind != EventKind::Finding) continue;
            const Site& site = capture.sites[event.site];
            const auto kind = static_cast<FindingKind>(event.words[probe::Kind]);
            Group& group = groups_[{kind, site.file, site.line}];
            if (std::ranges::find(seen, &group) != seen.end()) continue;
            group.earliest_position = std::min(group.earliest_position, seen.size());
            seen.push_back(&group);

            Finding& first = group.finding;
            if (first.count == 0 ||
                order_of(track.sample, track.pixel) < order_of(first.sample, first.pixel)) {
                first = {kind,        site,         describe_finding(capture, event),
                         first.count, track.thread, track.pixel,
                         track.sample};
            }
            ++first.count;
            if (track.pixel) mark(group.rows, *track.pixel);
        }
    }
}

std::vector<Finding> FindingList::sorted() const {
    std::vector<const Group*> order;
    order.reserve(groups_.size());
    for (const auto& [key, group] : groups_) order.push_back(&group);
    std::ranges::sort(order, {}, [](const Group* group) {
        const Finding& first = group->finding;
        return std::tuple(group->earliest_position, order_of(first.sample, first.pixel), first.kind,
                          first.site.file, first.site.line);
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
    return list.sorted();
}

} // namespace raystack
