#include "worker/analysed_capture.h"

#include <algorithm>

namespace raystack::gui {
namespace {

void choose_beginning(AnalysedCapture& analysed) {
    const SampleView samples = analysed.samples();
    const std::vector<Finding>& findings = analysed.findings;
    auto earliest = findings.end();
    std::pair<int, bool> most{};
    for (int index = 0; index < samples.size(); ++index) {
        const Track& track = samples[index];
        int rays = 0;
        for (std::size_t step = 0; step < track.events.size(); ++step) {
            rays += track.events[step].kind == EventKind::Ray ? 1 : 0;
            if (track.events[step].kind != EventKind::Finding || earliest == findings.begin()) continue;
            const Occurrence found = occurrence_at(analysed.capture, track, step);
            const auto listed = std::find_if(findings.begin(), earliest, [&](const Finding& finding) {
                return finding.kind == found.kind && finding.site.line == found.site.line &&
                       finding.site.file == found.site.file;
            });
            if (listed == earliest) continue;
            earliest = listed;
            analysed.telling_track = index;
            analysed.telling_step = step;
        }
        const std::pair interest(rays,
                                 !track.events.empty() && !is_host_code(analysed.capture, track.thread));
        if (analysed.telling_step || interest <= most) continue;
        most = interest;
        analysed.telling_track = index;
    }
}

} // namespace

SharedCapture analyse(Capture capture) {
    auto analysed = std::make_shared<AnalysedCapture>(AnalysedCapture{std::move(capture)});
    analysed->findings = findings_of(analysed->capture);
    analysed->joined = joined_samples(analysed->capture);
    choose_beginning(*analysed);
    return analysed;
}

} // namespace raystack::gui
