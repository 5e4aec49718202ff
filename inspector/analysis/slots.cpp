#include "analysis/slots.h"

#include <fmt/core.h>

namespace raystack {

std::optional<Snapshot> snapshot_before(const Capture& capture, const Track& track, std::size_t step) {
    const std::vector<Event>& events = track.events;
    const auto opens = [](const Event& event) {
        return event.kind == EventKind::Slots && event.words[probe::OpensSnapshot] != 0;
    };
    const std::size_t end = step;
    while (step > 0 && !opens(events[step])) --step;
    if (!opens(events[step])) return {};

    Snapshot snapshot{capture.sites[events[step].site], static_cast<int>(events[step].words[probe::SlotsInUse]),
                      static_cast<int>(events[step].words[probe::SlotCapacity])};
    for (; step < end; ++step) {
        const Event& event = events[step];
        if (event.kind == EventKind::Slots && event.words[probe::SlotIndex] != probe::unknown)
            snapshot.slots.push_back({static_cast<int>(event.words[probe::SlotIndex])});
        if (event.kind != EventKind::SlotValue || snapshot.slots.empty()) continue;
        SlotContents& slot = snapshot.slots.back();
        WatchedValue& field = slot.fields.emplace_back(decode_value(capture, track, step));
        field.site = {fmt::format("[{}]{}", slot.index, field.site.name), snapshot.site.file, snapshot.site.line};
    }
    return snapshot;
}

} // namespace raystack
