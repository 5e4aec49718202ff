#include "capture/recording.h"

#include "capture/event_reader.h"

#include <algorithm>

namespace raystack {

Capture to_capture(const Recording& recording, const Naming& naming) {
    std::vector<RawTrack> tracks = split_into_tracks(recording.records);
    std::ranges::sort(tracks, {}, [](const RawTrack& raw) {
        const Pixel pixel = raw.track.pixel.value_or(Pixel{});
        return std::tuple(raw.track.sample, pixel.y, pixel.x, raw.track.thread, raw.records.front());
    });

    Capture capture;
    capture.dropped = recording.dropped;
    EventReader reader(capture, naming);
    for (const probe::Site& site : recording.sites) reader.add_site(0, site);
    for (RawTrack& raw : tracks) capture.tracks.push_back(reader.convert(0, std::move(raw)));
    return capture;
}

} // namespace raystack
