#include "probe/probe_report.h"

#include "probe/choice.h"
#include "report/history_report.h"
#include "report/json_fields.h"
#include "report/program_report.h"
#include "report/table.h"
#include "report/text_report.h"
#include "shell/lines.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack::cli {
namespace {

/// The flags that show the first finding, unless the chosen threads have one.
std::optional<std::string> flags_to_try(const Run& run) {
    for (const Track& track : run.capture.tracks)
        if (std::ranges::count(track.events, EventKind::Finding, &Event::kind) > 0) return {};
    for (const Finding& finding : findings_of(run.capture)) {
        if (!finding.pixel && !finding.index) continue;
        std::string flags = flags_of(request_for(finding, run.capture, {}));
        if (flags == flags_of(run.request)) return {};
        return finding.sample ? fmt::format("{} --sample {}", flags, *finding.sample) : flags;
    }
    return {};
}

Json json_of(const Run& run) {
    constexpr std::size_t most_bytes = 16384;
    return {{"command", run.command},
            {"exit_code", or_null(run.ending.exit_code)},
            {"signal", or_null(run.ending.signal)},
            {"timed_out", run.ending.timed_out},
            {"stdout", abridged(run.printed, most_bytes)},
            {"stderr", abridged(run.ending.err, most_bytes)},
            {"stdout_bytes", run.ending.out.size()},
            {"stdout_image", !run.printed_image.empty()}};
}

std::string ending_of(const Run& run) {
    return run.failure ? run.failure->what() : "ended normally";
}

Json json_of(const Comparison& comparison, const Run& a) {
    const auto first_of = [](const char* name, const Json& x, const Json& y) {
        return Json{{"name", name},    {"a", x},          {"b", y},    {"ulps", nullptr},
                    {"file", nullptr}, {"line", nullptr}, {"in", name}};
    };
    Json json = json_report(comparison.difference);
    json["equal"] = comparison.equal();
    json["stdout"] = {{"equal", !comparison.printed}};
    if (!comparison.ended_alike && json["first"].is_null())
        json["first"] = first_of("ending", ending_of(a), ending_of(comparison.b));
    if (const auto& text = comparison.printed) {
        json["stdout"].update({{"line", text->line},
                               {"a", or_null(text->a)},
                               {"b", or_null(text->b)},
                               {"reordered", text->reordered}});
        if (json["first"].is_null()) json["first"] = first_of("stdout", or_null(text->a), or_null(text->b));
    }
    json["builds"] = {{"a", comparison.names.a}, {"b", comparison.names.b}};
    json["against"] = {{"findings", json_report(findings_of(comparison.b.capture))},
                       {"program", json_of(comparison.b)}};
    return json;
}

std::string stream_of(const char* name, std::string_view text) {
    if (text.find_first_not_of(" \r\n") == std::string_view::npos) return "";
    if (text.find('\0') != std::string_view::npos)
        return fmt::format("The program's {}: {} of binary data.\n", name, counted(text.size(), "byte"));
    return fmt::format("The program's {}:\n{}", name, excerpt_of(text, 8, "  | "));
}

std::string output_of(const Run& run) {
    const std::string image = run.printed_image.empty()
                                  ? ""
                                  : fmt::format("The program printed an image of {}.\n", run.printed_image);
    return image + stream_of("standard output", run.printed) + stream_of("standard error", run.ending.err);
}

std::string verdict_of(const Comparison& comparison, const Run& a) {
    const CaptureDifference& difference = comparison.difference;
    if (a.failure || comparison.b.failure) return "A run failed, so this covers only what was delivered.\n";
    if (comparison.equal() && difference.compared == 0 && difference.images.empty() &&
        difference.outputs.empty() && a.printed.empty())
        return "There was nothing to compare: publish an image, print the result, or use a Tracked array.\n";
    if (difference.equal() && comparison.printed)
        return "Only the printed text differs: see whether that line is a result or a timing.\n";
    if (!comparison.disabled)
        return comparison.equal() ? "The two builds agree.\n" : "The two builds differ.\n";
    if (comparison.equal()) return "Probing did not change the result.\n";
    return "Probing changed the result, unless the program differs from run to run anyway. A watch can "
           "change\n"
           "what the compiler fuses, and a race can hide or show.\n";
}

std::string heading_of(const Comparison& comparison, const Run& a) {
    if (comparison.disabled) return "Comparing the results with the probe and with RAYSTACK_DISABLE";
    std::string text = fmt::format("Comparing {} with {}", comparison.names.a, comparison.names.b);
    if (!a.request.scan) text += " at " + flags_of(a.request);
    return printable(text) + (comparison.followed_results ? ", chosen because the results differ there" : "");
}

std::string text_of(const Comparison& comparison, const Run& a) {
    const SideNames& names = comparison.names;
    std::string text = heading_of(comparison, a) + "\n\n";
    text += text_report(comparison.difference, names);
    if (const auto& printed = comparison.printed) {
        text += fmt::format("Standard output: differs at line {}{}\n", printed->line,
                            printed->reordered ? ", with the same lines in another order" : "");
        text += text_table(
            {{names.a, printed->a.value_or("(no more)")}, {names.b, printed->b.value_or("(no more)")}},
            "    ");
    } else if (!a.printed.empty()) {
        text += "Standard output: equal.\n";
    }
    if (a.failure || comparison.b.failure)
        text +=
            "Endings:\n" + text_table({{names.a, ending_of(a)}, {names.b, ending_of(comparison.b)}}, "    ");
    for (const std::string& warning : a.capture.program->warnings)
        text += "Warning: " + printable(warning) + "\n";
    text += "\n" + verdict_of(comparison, a);
    if (const std::vector<Finding> findings = findings_of(a.capture); !findings.empty())
        text += fmt::format("\nFindings in {}:\n{}", printable(names.a), raystack::text_report(findings));
    return text;
}

/// Thread 0 is only the default, so its values would bury findings that are elsewhere.
bool is_bystander(const ProbeResult& result) {
    const Request& request = result.run.request;
    return !request.names_somebody() && !request.kernel && !request.launch && !result.sample &&
           flags_to_try(result.run);
}

std::string chosen_text(const ProbeResult& result) {
    if (result.history || result.questions.any() || result.run.capture.tracks.empty()) return "";
    if (is_bystander(result)) return "\nThread 0 has no finding; --thread 0 shows its values.\n";
    return values_text(result.run.capture, result.sample);
}

} // namespace

Json json_report(const ProbeResult& result) {
    const Run& run = result.run;
    Json json = json_report(run.capture, result.sample);
    if (result.history)
        json["history"] = json_report(history_of(run.capture, *result.history, result.sample));
    add_answers(json, run.capture, result.questions, result.sample);
    json["program"] = json_of(run);
    json["chosen"] = run.request.scan ? Json() : Json(flags_of(run.request));
    json["try"] = or_null(flags_to_try(run));
    if (result.comparison) json.update(json_of(*result.comparison, run));
    return json;
}

std::string text_report(const ProbeResult& result) {
    const Run& run = result.run;
    std::string text;
    const auto add = [&](const std::string& part) {
        text += (text.empty() || part.empty() ? "" : "\n") + part;
    };
    if (result.comparison) {
        add(text_of(*result.comparison, run));
    } else {
        add(output_of(run));
        if (run.reached_probe) add(outcome_text(run.capture) + chosen_text(result));
    }
    if (run.capture.tracks.empty() && !run.request.scan && !result.comparison && !find_mismatch(run))
        add(fmt::format("No probe was passed at {}, so there are no values.\n",
                        printable(flags_of(run.request))));
    if (result.history) add(text_report(history_of(run.capture, *result.history, result.sample)));
    if (result.questions.any()) add(answers_text(run.capture, result.questions, result.sample));
    if (const auto flags = flags_to_try(run))
        add(fmt::format("To see the first finding, run again with {}\n", printable(*flags)));
    return text;
}

} // namespace raystack::cli
