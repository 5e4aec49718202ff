// What `show`, `diff` and the editor's panels do with a capture that was read.
#include "fuzz/targets.h"

#include "analysis/listing.h"
#include "analysis/stack_state.h"
#include "analysis/timeline.h"
#include "report/difference_report.h"
#include "report/exports.h"
#include "report/find_report.h"
#include "report/history_report.h"
#include "report/look_report.h"
#include "report/text_report.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace raystack::fuzz {
namespace {

std::optional<int> last_sample(const Capture& capture) {
    return capture.tracks.empty() ? std::nullopt : capture.tracks.back().sample;
}

void show_text(const Capture& capture) {
    text_report(capture);
    text_report(capture, last_sample(capture));
}

void export_all(const Capture& capture) {
    insist(nlohmann::json::accept(export_json(capture)), "the report is not JSON");
    export_csv(capture);
    export_obj(capture);
}

void ask_questions(const Capture& capture) {
    static const Questions questions{true,
                                     parse_condition("ray.t > 1 || depth > 2 && contribution.length > 0"),
                                     {parse_filter("depth=1")}};
    answers_text(capture, questions, {});
    Json report;
    add_answers(report, capture, questions, last_sample(capture));
    for (const std::string& name : value_names(capture)) {
        try {
            const History history = history_of(capture, name);
            text_report(history);
            json_report(history);
        } catch (const InputError&) { // a Tracked array's name needs an index
            continue;
        }
    }
}

/// With the same capture after its tracks, values and results have been disturbed.
void compare(const Capture& capture) {
    Capture other = capture;
    for (Track& track : other.tracks) {
        if (track.events.size() % 2 != 0)
            track.events.erase(track.events.begin() + std::ssize(track.events) / 2);
        for (Event& event : track.events)
            if (event.kind == EventKind::Value && event.type != ScalarType::Text)
                event.words[0] ^= event.site & 1;
    }
    if (other.program) {
        for (PublishedImage& image : other.program->images) std::ranges::reverse(image.pixels);
        for (TrackedOutput& output : other.program->outputs) std::ranges::reverse(output.bits);
    }
    const CaptureDifference difference = compare_captures(capture, other);
    text_report(difference, {});
    json_report(difference);

    const SampleView a(capture, {}), b(other, {});
    if (const std::optional<int> track = first_differing_track(a, b)) {
        const Listing listing(a, b, *track);
        for (const std::size_t row : listing.differing_rows())
            listing.row_of(listing.event_at(row, false).value_or(0), false);
    }
}

void step_through(const Capture& capture) {
    const std::vector<WholeSample> joined = joined_samples(capture);
    const SampleView samples(capture, joined);
    for (int index = 0; index < samples.size(); ++index) {
        const Track& track = samples[index];
        const RayTree tree = samples.tree(index);
        const Timeline timeline = timeline_of(track, tree);
        samples.title(index);
        search_steps(samples, {index}, index % 2 == 0 ? Direction::Forwards : Direction::Backwards, {});
        for (std::size_t stop = 0; stop < timeline.size(); stop += 1 + stop / 8) {
            const std::size_t step = timeline[stop].step;
            step_into(timeline, tree, step);
            step_out(timeline, tree, step);
            stack_at(track, tree, step);
            snapshot_before(capture, track, step);
            step_text(capture, track, step);
            samples.thread_at(index, step);
        }
    }
}

void show_warp(const Capture& capture) {
    if (capture.tracks.empty() || capture.sites.empty()) return;
    const Track& track = capture.tracks.back();
    const Warp warp(capture, track.thread, track.sample);
    const auto lane = static_cast<int>(track.thread.lane());
    text_report(warp, lane, capture.sites.front(), 0);
    json_report(warp, lane, capture.sites.front(), 0);
}

} // namespace

void analyse(const Capture& capture, unsigned group) {
    constexpr std::array<void (*)(const Capture&), analysis_groups> groups{
        show_text, export_all, ask_questions, compare, step_through, show_warp};
    groups.at(group)(capture);
}

} // namespace raystack::fuzz
