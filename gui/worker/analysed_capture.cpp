#include "worker/analysed_capture.h"

#include <algorithm>

namespace raystack::gui {
namespace {

int telling_track(const std::vector<Track>& tracks, const std::vector<Finding>& findings) {
    const auto interest = [&](const Track& track) {
        const bool has_first_finding =
            !findings.empty() && track.sample == findings[0].sample && track.thread == findings[0].thread;
        return std::pair(has_first_finding, std::ranges::count(track.events, EventKind::Ray, &Event::kind));
    };
    return static_cast<int>(std::ranges::max_element(tracks, {}, interest) - tracks.begin());
}

} // namespace

SharedCapture analyse(Capture capture) {
    std::vector<Finding> findings = findings_of(capture);
    const int track = telling_track(capture.tracks, findings);
    return std::make_shared<AnalysedCapture>(AnalysedCapture{std::move(capture), std::move(findings), track});
}

} // namespace raystack::gui
