#include "report/look_report.h"

#include "analysis/steps.h"
#include "analysis/timeline.h"
#include "report/json_fields.h"
#include "report/table.h"
#include "report/text_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace raystack {
namespace {

struct Answers {
    std::vector<SampleDigest> digests;
    std::vector<int> chosen; ///< the tracks that pass the filters
    int unloaded = 0;
    std::optional<StepPlace> stop;
    std::size_t matches = 0;
    ColourSplit split;
};

Answers answer(const SampleView& samples, const Questions& questions, std::optional<int> sample) {
    if (questions.until) require_names(*questions.until, samples.capture());
    Answers answers;
    ColourTally tally;
    for (int track = 0; track < samples.size(); ++track) {
        const SampleDigest& digest = answers.digests.emplace_back(digest_of(samples, track));
        if (digest.loaded) tally.add(track, digest);
        if (sample && samples[track].sample != sample) continue;
        answers.unloaded += digest.loaded ? 0 : 1;
        const auto passes = [&](const SampleFilter& filter) { return filter.passes(digest); };
        if (!digest.loaded || !std::ranges::all_of(questions.filters, passes)) continue;
        answers.chosen.push_back(track);
        if (!questions.until) continue;
        const std::vector<std::size_t> steps = steps_where(*questions.until, samples, track);
        answers.matches += steps.size();
        if (!answers.stop && !steps.empty()) answers.stop = {track, steps.front()};
    }
    answers.split = tally.split(answers.digests);
    return answers;
}

Json json_of(const std::vector<ColourPart>& parts, const SampleView& samples) {
    Json list = Json::array();
    for (const ColourPart& part : parts) {
        list.push_back({{"name", part.name},
                        {"value", json_numbers(part.value)},
                        {"samples", part.samples},
                        {"brightest", or_null(samples[part.brightest].sample)}});
    }
    return list;
}

Json json_of(const StepPlace& stop, const SampleView& samples) {
    const Capture& capture = samples.capture();
    const Track& track = samples[stop.track];
    const Event& event = track.events[*stop.step];
    const Timeline timeline = timeline_of(track, samples.tree(stop.track, RayValues::Skipped));
    return {{"sample", or_null(track.sample)},
            {"thread", index_in_launch(capture, samples.thread_at(stop.track, *stop.step))},
            {"step", *stop.step},
            {"ray", or_null(timeline[stop_at(timeline, *stop.step)].ray)},
            {"name", step_name(capture, event)},
            {"file", capture.sites[event.site].file},
            {"line", capture.sites[event.site].line},
            {"values", json_of_values(step_values(capture, track, *stop.step))}};
}

std::string filter_text(const Answers& answers, const SampleView& samples) {
    constexpr std::size_t most_listed_steps = 64;
    std::vector<TableRow> rows;
    for (const int track : answers.chosen) {
        const SampleDigest& digest = answers.digests[track];
        rows.push_back({samples.title(track), to_short_text(digest.value), counted(digest.rays, "ray"),
                        fmt::format("depth {}", digest.depth), digest.end});
    }
    return fmt::format("The filter passes {} of {}.\n", rows.size(), samples.size()) +
           text_table(abridged_rows(rows, most_listed_steps), "  ");
}

std::string until_text(const Answers& answers, const SampleView& samples) {
    constexpr std::size_t steps_before = 8;
    if (!answers.stop) return "The condition never holds.\n";
    const Capture& capture = samples.capture();
    const Track& track = samples[answers.stop->track];
    const Timeline timeline = timeline_of(track, samples.tree(answers.stop->track, RayValues::Skipped));
    const std::size_t last = stop_at(timeline, *answers.stop->step);
    std::vector<TableRow> rows;
    for (std::size_t index = last - std::min(last, steps_before); index <= last; ++index) {
        const std::size_t step = timeline[index].step;
        rows.push_back({index == last ? ">" : "", short_place(capture.sites[track.events[step].site]),
                        step_text(capture, track, step)});
    }
    const std::optional<int> ray = timeline[last].ray;
    return fmt::format("The condition holds at {}, first in {}{}:\n", counted(answers.matches, "step"),
                       printable(samples.title(answers.stop->track)),
                       ray ? fmt::format(", ray #{}", *ray) : "") +
           text_table(rows, "  ");
}

std::string why_text(const ColourSplit& split) {
    if (split.samples == 0) return "No colour was recorded; RS_CONTRIBUTE records one.\n";
    std::vector<TableRow> rows;
    const auto add = [&](const char* title, const std::vector<ColourPart>& parts) {
        for (const ColourPart& part : with_rest(parts, split)) {
            rows.push_back({title, part.name, share_text(part.value, split.total), to_short_text(part.value),
                            "in " + counted(part.samples, "sample")});
            title = "";
        }
    };
    add("by light", split.by_light);
    add("by bounce", split.by_bounce);
    add("by object", split.by_object);
    return fmt::format("The mean of {} is {}.\n", counted(split.samples, "sample"),
                       to_short_text(split.total)) +
           text_table(rows, "  ");
}

} // namespace

void add_answers(Json& report, const Capture& capture, const Questions& questions,
                 std::optional<int> sample) {
    if (!questions.any()) return;
    const std::vector<WholeSample> joined = joined_samples(capture);
    const SampleView samples(capture, joined);
    const Answers answers = answer(samples, questions, sample);
    if (!questions.filters.empty()) {
        Json passed = Json::array();
        for (const int track : answers.chosen) passed.push_back(samples[track].sample.value_or(track));
        report["filter"] = {{"samples", passed}, {"without_detail", answers.unloaded}};
    }
    if (questions.until) {
        report["until"] = {{"first", answers.stop ? json_of(*answers.stop, samples) : Json()},
                           {"count", answers.matches},
                           {"without_detail", answers.unloaded}};
    }
    if (const ColourSplit& split = answers.split; questions.why) {
        report["why"] = {{"value", json_numbers(split.total)},
                         {"by_light", json_of(with_rest(split.by_light, split), samples)},
                         {"by_bounce", json_of(with_rest(split.by_bounce, split), samples)},
                         {"by_object", json_of(with_rest(split.by_object, split), samples)},
                         {"without_detail", split.unloaded ? split.unloaded->samples : 0}};
    }
}

std::string answers_text(const Capture& capture, const Questions& questions, std::optional<int> sample) {
    const std::vector<WholeSample> joined = joined_samples(capture);
    const SampleView samples(capture, joined);
    const Answers answers = answer(samples, questions, sample);
    std::vector<std::string> parts;
    if (!questions.filters.empty()) parts.push_back(filter_text(answers, samples));
    if (questions.until) parts.push_back(until_text(answers, samples));
    if (!parts.empty() && answers.unloaded > 0)
        parts.back() +=
            fmt::format("That leaves out {} without detail.\n", counted(answers.unloaded, "sample"));
    if (questions.why) parts.push_back(why_text(answers.split));
    return fmt::format("{}", fmt::join(parts, "\n"));
}

std::string step_text(const Capture& capture, const Track& track, std::size_t step) {
    const Event& event = track.events[step];
    if (event.kind == EventKind::Finding) return occurrence_at(capture, track, step).message;
    std::vector<std::string> parts;
    for (const WatchedValue& value : step_values(capture, track, step))
        parts.push_back(value.site.name + " = " + to_text(value));
    return parts.empty() ? step_name(capture, event) : fmt::format("{}", fmt::join(parts, ", "));
}

std::string share_text(const Float3& part, const Float3& whole) {
    const double share = luminance_of(part) / luminance_of(whole);
    return std::isfinite(share) && std::isfinite(luminance_of(whole)) ? fmt::format("{:.1f}%", 100 * share)
                                                                      : "";
}

} // namespace raystack
