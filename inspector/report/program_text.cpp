#include "report/program_report.h"

#include "analysis/samples.h"
#include "report/table.h"
#include "report/text_report.h"

#include <fmt/format.h>

#include <algorithm>

namespace raystack {
namespace {

constexpr std::size_t most_rows = 60, most_sections = 40;

/// Keeps both ends of a long table, or the part around `focus`.
std::string shortened(std::vector<TableRow> rows, std::size_t most, std::optional<std::size_t> focus = {}) {
    if (rows.size() <= most) return text_table(rows, "  ");
    const auto gap = [](std::size_t count) {
        return TableRow{fmt::format("... {} more; --json has them all", count)};
    };
    std::vector<TableRow> kept;
    const std::size_t end = focus ? std::clamp(*focus + most / 4, most, rows.size()) : rows.size();
    const std::size_t lead = focus ? 0 : most / 2, start = end - (most - lead);
    std::move(rows.data(), rows.data() + lead, std::back_inserter(kept));
    if (start > lead) kept.push_back(gap(start - lead));
    std::move(rows.data() + start, rows.data() + end, std::back_inserter(kept));
    if (end < rows.size()) kept.push_back(gap(rows.size() - end));
    return text_table(kept, "  ");
}

std::string access_text(const Capture& capture, const Event& event) {
    const WatchedValue value = decode_value(capture, event);
    const auto kind = static_cast<AccessKind>(event.words[probe::HowAccessed]);
    if (kind != AccessKind::Atomic || value.components.size() != 2)
        return fmt::format("{} {}", name_of(kind), to_text(value));
    if (value.bits[0] == value.bits[1]) return "atomic, leaves " + to_text(value.components[0]);
    return fmt::format("atomic {} -> {}", to_text(value.components[0]), to_text(value.components[1]));
}

std::vector<TableRow> rows_of(const Capture& capture, const Track& track) {
    std::vector<TableRow> rows;
    std::size_t depth = 0;
    for (std::size_t step = 0; step < track.events.size(); ++step) {
        const Event& event = track.events[step];
        const Site& site = capture.sites[event.site];
        const auto add = [&](const std::string& name, const std::string& text) {
            rows.push_back(
                {short_place(site), std::string(2 * std::min<std::size_t>(depth, 8), ' ') + name, text});
        };
        switch (event.kind) {
        case EventKind::Value: add(site.name, to_text(decode_value(capture, track, step))); break;
        case EventKind::Access:
            add(decode_value(capture, event).site.name, access_text(capture, event));
            break;
        case EventKind::Push:
        case EventKind::Pop:
            add(site.name, fmt::format("slot {} of {}", event.words[0], event.words[1]));
            break;
        case EventKind::End: add("end", site.name); break;
        case EventKind::Finding: {
            const Occurrence found = occurrence_at(capture, track, step);
            add(fmt::format("! {}", name_of(found.kind)), found.message);
            break;
        }
        case EventKind::ScopeBegin:
            add(site.name + ":", "");
            ++depth;
            break;
        case EventKind::ScopeEnd: depth -= depth > 0 ? 1 : 0; break;
        default: break;
        }
    }
    return rows;
}

std::string thread_text(const Capture& capture, const ThreadId& thread) {
    const LaunchShape& shape = capture.launches[thread.launch];
    if (is_host_code(capture, thread)) return fmt::format("host code, thread {}", thread.thread);
    return fmt::format("thread {} of {}, launch {}: block ({}) thread ({}) warp {} lane {}",
                       index_in_launch(capture, thread), printable(shape.site.name), thread.launch,
                       fmt::join(coordinates(thread.block, shape.grid), ","),
                       fmt::join(coordinates(thread.thread, shape.block), ","), thread.warp(), thread.lane());
}

std::string heading_of(const Capture& capture, const WholeSample& sample) {
    const Track& track = sample.track;
    std::vector<std::string> parts;
    if (track.pixel) parts.push_back(fmt::format("pixel {},{}", track.pixel->x, track.pixel->y));
    if (track.sample) parts.push_back(fmt::format("sample {}", *track.sample));
    if (const std::optional<Float3> value = mean_of({sample}))
        parts.push_back("value " + to_short_text(*value));
    if (sample.threads.size() == 1) parts.push_back(thread_text(capture, track.thread));
    std::string text = fmt::format("\n{}", fmt::join(parts, ", "));
    text[1] = static_cast<char>(std::toupper(text[1]));
    if (sample.threads.size() == 1) return text + "\n";

    std::vector<std::string> hands;
    for (const ThreadId& thread : sample.threads) {
        if (hands.size() == 24) {
            hands.push_back(fmt::format("and {} more", sample.threads.size() - hands.size()));
            break;
        }
        hands.push_back(fmt::format("{} {}", printable(capture.launches[thread.launch].site.name),
                                    index_in_launch(capture, thread)));
    }
    return fmt::format("{}\n  by threads: {}\n", text, fmt::join(hands, ", "));
}

std::string samples_text(const Capture& capture, std::optional<int> detail) {
    std::vector<WholeSample> samples = whole_samples(capture);
    if (detail)
        std::erase_if(samples, [&](const WholeSample& sample) { return sample.track.sample != detail; });
    const bool alone = std::ranges::count_if(samples, traces_light, &WholeSample::track) == 1;
    std::string text;
    for (std::size_t i = 0; i < std::min(samples.size(), most_sections); ++i) {
        const Track& track = samples[i].track;
        const RayTree tree = build_ray_tree(capture, track);
        text += heading_of(capture, samples[i]);
        text += tree.rays.empty() ? shortened(rows_of(capture, track), most_rows) : text_report(tree, alone);
    }
    if (samples.size() > most_sections)
        text +=
            fmt::format("\n... {} more; --sample or --launch chooses among them, and --json has them all\n",
                        samples.size() - most_sections);
    return text;
}

std::string history_text(const Capture& capture, const ElementHistory& history) {
    std::vector<TableRow> rows;
    std::optional<std::size_t> first_bad;
    for (const Access& access : history.accesses) {
        const std::string text = access_text(capture, access.event);
        if (!first_bad && (text.find("inf") != std::string::npos || text.find("nan") != std::string::npos))
            first_bad = rows.size();
        rows.push_back({short_place(capture.sites[access.event.site]),
                        fmt::format("launch {}", access.thread.launch),
                        fmt::format("thread {}", index_in_launch(capture, access.thread)), text});
    }
    return fmt::format("\nReaders and writers of {}[{}]{}:\n{}", printable(history.array), history.index,
                       history.whole ? "" : " (not all were kept; --element keeps one element's alone)",
                       shortened(std::move(rows), 24, first_bad));
}

std::string movements_text(const Capture& capture) {
    std::vector<TableRow> rows;
    for (const Movement& movement : capture.program->movements) {
        rows.push_back(
            {capture.launches[movement.launch].site.name, movement.variant, movement.array,
             movement.moved > 0 ? counted(movement.moved, "element") + " moved"
                                : "rounding only, in " + counted(movement.rounded, "element"),
             fmt::format("[{}] {:.9g} -> {:.9g}", movement.index, movement.before, movement.after)});
    }
    if (!rows.empty()) return "\nRepeated from the same inputs:\n" + text_table(rows, "  ");
    return capture.program->wants_repeats ? "\nNo Tracked array changed when its launch was repeated.\n" : "";
}

std::string summary_of(const Capture& capture) {
    const ProgramRun& program = *capture.program;
    std::vector<std::string> kernels;
    for (const KernelSummary& kernel : kernels_of(capture))
        kernels.push_back(printable(kernel.shape.site.name) +
                          (kernel.launches > 1 ? fmt::format(" x{}", kernel.launches) : ""));
    std::string text = fmt::format(
        "Ran {} on {} ({})\n", kernels.empty() ? "no kernel" : fmt::format("{}", fmt::join(kernels, ", ")),
        printable(capture.device), printable(capture.device_name));
    for (const PublishedImage& image : program.images) {
        text += fmt::format("Image \"{}\", {}x{}", printable(image.name), image.width, image.height);
        if (const auto at = capture.pixel;
            at && at->x >= 0 && at->y >= 0 && at->x < image.width && at->y < image.height)
            text += fmt::format(": pixel {},{} = {}", at->x, at->y,
                                to_text(image.pixels[std::size_t{1} * at->y * image.width + at->x]));
        text += "\n";
    }
    if (capture.dropped > 0) text += counted(capture.dropped, "record") + " did not fit.\n";
    for (const std::string& warning : program.warnings) text += "Warning: " + printable(warning) + "\n";
    return text;
}

std::string ending_of(const Capture& capture) {
    const ProgramRun& program = *capture.program;
    if (program.failure.empty() && program.finished) return "";
    const std::string cause = program.failure.empty()
                                  ? "the capture ends here: the program was stopped, or the file is cut short"
                                  : printable(program.failure);
    if (!program.failed_launch) return "\nNot finished: " + cause + "\n";
    const Site& site = capture.launches[*program.failed_launch].site;
    return fmt::format("\nLaunch {} of {} ({}) did not finish: {}\n", *program.failed_launch,
                       printable(site.name), short_place(site), cause);
}

} // namespace

std::string program_text(const Capture& capture, std::optional<int> detail) {
    std::string text = summary_of(capture) + samples_text(capture, detail);
    const std::vector<Finding> findings = findings_of(capture);
    for (const ElementHistory& history : capture.program->histories) {
        const auto is_about_it = [&](const Finding& finding) {
            return finding.element && finding.element->array == history.array &&
                   finding.element->index == history.index;
        };
        if (history.was_asked_for || std::ranges::any_of(findings, is_about_it))
            text += history_text(capture, history);
    }
    return text + movements_text(capture) + ending_of(capture) + "\n" + text_report(findings);
}

} // namespace raystack
