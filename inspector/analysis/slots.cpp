#include "analysis/slots.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack {
namespace {

/// An access out of bounds is nearest to one end, and a stack's trouble is at its top. An unset value does
/// not say where it came from, so that is taken to be the first slot with a gap.
std::size_t focus_of(const std::vector<SlotContents>& slots, const Event& finding) {
    const auto kind = static_cast<FindingKind>(finding.words[probe::Kind]);
    const auto is_suspect = [&](const SlotContents& slot) {
        if (kind == FindingKind::OutOfBounds) return slot.index >= static_cast<int>(finding.words[probe::A]);
        return kind == FindingKind::UnsetRead &&
               std::ranges::any_of(slot.fields, [](const WatchedValue& field) {
                   return std::ranges::any_of(field.components, is_unset);
               });
    };
    return std::min<std::size_t>(std::ranges::find_if(slots, is_suspect) - slots.begin(), slots.size() - 1);
}

} // namespace

bool is_unset(const Scalar& scalar) {
    return std::holds_alternative<Unset>(scalar);
}

std::optional<Snapshot> snapshot_before(const Capture& capture, const Track& track, std::size_t step) {
    const std::vector<Event>& events = track.events;
    const auto opens = [](const Event& event) {
        return event.kind == EventKind::Slots && event.words[probe::OpensSnapshot] != 0;
    };
    const std::size_t asked = step;
    while (step > 0 && !opens(events[step])) --step;
    if (!opens(events[step])) return {};

    Snapshot snapshot{capture.sites[events[step].site],
                      static_cast<int>(events[step].words[probe::SlotsInUse]),
                      static_cast<int>(events[step].words[probe::SlotCapacity])};
    for (const std::size_t first = step; step < events.size(); ++step) {
        const Event& event = events[step];
        const bool continues = event.kind == EventKind::Slots || event.kind == EventKind::SlotValue ||
                               event.kind == EventKind::More;
        if (step > first && (opens(event) || (step >= asked && !continues))) break;
        if (event.kind == EventKind::Slots && event.words[probe::SlotIndex] != probe::unknown)
            snapshot.slots.push_back({static_cast<int>(event.words[probe::SlotIndex])});
        if (event.kind != EventKind::SlotValue || snapshot.slots.empty()) continue;
        SlotContents& slot = snapshot.slots.back();
        WatchedValue& field = slot.fields.emplace_back(decode_value(capture, track, step));
        field.site = {fmt::format("[{}]{}", slot.index, field.site.name), snapshot.site.file,
                      snapshot.site.line};
    }
    if (!snapshot.slots.empty() && events[asked].kind == EventKind::Finding)
        snapshot.focus = focus_of(snapshot.slots, events[asked]);
    return snapshot;
}

} // namespace raystack
