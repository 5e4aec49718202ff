#include "report/text_report.h"

#include "report/program_report.h"
#include "report/table.h"

#include <fmt/format.h>

#include <filesystem>

namespace raystack {
namespace {

std::string outcome_of(const TracedRay& ray) {
    const bool shadow = ray.kind == RayKind::Shadow;
    if (!ray.t) return shadow ? "reaches the light" : "hits nothing";
    return fmt::format("{} {} at t={}", shadow ? "blocked by" : "hits",
                       printable(ray.object.value_or("something")), to_short_text(*ray.t));
}

std::string headline_of(const TracedRay& ray, std::optional<int> capacity) {
    std::string line = fmt::format("#{} {} {}", ray.id, name_of(ray.kind), outcome_of(ray));
    if (ray.kind != RayKind::Shadow && ray.throughput)
        line += "  throughput " + to_short_text(*ray.throughput);
    if (ray.contribution != Float3{}) line += "  adds " + to_short_text(ray.contribution);
    if (ray.kind != RayKind::Shadow && capacity) {
        std::vector<std::string> slots;
        slots.reserve(ray.stack.size());
        for (const Slot& slot : ray.stack) slots.push_back(slot ? fmt::format("#{}", *slot) : "?");
        line += fmt::format("  stack {}/{} [{}]", slots.size(), *capacity, fmt::join(slots, " "));
    }
    if (ray.end) line += "  end: " + printable(*ray.end);
    return line;
}

std::string details_of(const TracedRay& ray, const std::string& margin) {
    const auto row = [&](std::string_view name, const std::string& text, const Site& site) {
        return fmt::format("{}{:<22} {:<48} {}\n", margin, printable(name), printable(text),
                           short_place(site));
    };
    std::string text = row("origin", to_text(ray.origin), ray.site);
    text += row("direction", to_text(ray.direction), ray.site);
    for (const WatchedValue& value : ray.values) text += row(value.site.name, to_text(value), value.site);
    return text;
}

/// Where and how often.
std::string extent_of(const Finding& finding) {
    const bool moved = finding.kind == FindingKind::ShapeDependent;
    const bool in_image =
        finding.pixel && !finding.sample && !finding.index && finding.count == finding.pixels.size();
    const char* unit =
        moved ? "element" : (in_image ? "pixel" : (finding.index && !finding.sample ? "thread" : "sample"));
    if (finding.count == 1 && finding.index && !finding.pixel && !finding.sample && !moved &&
        finding.kernel != "host")
        return fmt::format("in thread {} of {}, launch {}", *finding.index, printable(finding.kernel),
                           finding.thread.launch);
    std::string text = "in " + counted(finding.count, unit);
    const bool all_recorded = !finding.index || finding.count <= probe::recorded_per_finding;
    if (finding.pixel && finding.sample && all_recorded)
        text += " of " + counted(finding.pixels.size(), "pixel");
    if (finding.pixel) text += fmt::format(", first at pixel {},{}", finding.pixel->x, finding.pixel->y);
    if (finding.sample) text += fmt::format(" sample {}", *finding.sample);
    if (finding.index && finding.kernel == "host") return text + ", in host code";
    if (finding.index) {
        text += fmt::format(", {}thread {} of {}, launch {}",
                            moved ? "last written by " : (finding.pixel ? "" : "first "), *finding.index,
                            printable(finding.kernel), finding.thread.launch);
    }
    return text;
}

std::string slots_text(const Snapshot& stack) {
    std::vector<TableRow> rows;
    for (const SlotContents& slot : stack.slots)
        for (const WatchedValue& field : slot.fields) rows.push_back({field.site.name, to_text(field)});
    return fmt::format("    the captured thread's slots then, {} of {}:\n{}", stack.size, stack.capacity,
                       text_table(rows, "      "));
}

std::string summary_of(const Capture& capture) {
    std::string text;
    if (capture.pixel) text += fmt::format("Pixel {},{}", capture.pixel->x, capture.pixel->y);
    if (capture.value) text += " = " + to_text(*capture.value);
    text +=
        fmt::format("\n{}, {} integrator, on {} ({})\n", counted(capture.tracks.size(), "sample"),
                    printable(capture.integrator), printable(capture.device), printable(capture.device_name));
    if (capture.verified) {
        text += *capture.verified ? "Verified: the replay has the same bits as the unarmed render.\n"
                                  : "NOT VERIFIED: the replay differs from the unarmed render.\n";
    }
    if (capture.dropped > 0)
        text +=
            fmt::format("{} did not fit, so some trees are cut short.\n", counted(capture.dropped, "record"));
    return text;
}

} // namespace

std::string printable(std::string_view text) {
    std::string shown;
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        shown += code < 0x20 || code == 0x7f ? fmt::format("\\x{:02x}", code) : std::string(1, letter);
    }
    return shown;
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string short_place(const Site& site) {
    return printable(fmt::format("{}:{}", std::filesystem::path(site.file).filename().string(), site.line));
}

std::string text_report(const RayTree& tree, bool with_values) {
    std::vector<std::vector<int>> children(tree.rays.size());
    std::vector<int> roots;
    for (const TracedRay& ray : tree.rays) (ray.parent ? children[*ray.parent] : roots).push_back(ray.id);

    struct Branch {
        int id;
        std::string margin;
        bool last;
    };
    std::vector<Branch> pending;
    const auto queue = [&](const std::vector<int>& ids, const std::string& margin) {
        for (auto id = ids.rbegin(); id != ids.rend(); ++id)
            pending.push_back({*id, margin, id == ids.rbegin()});
    };

    std::string text;
    for (queue(roots, ""); !pending.empty();) {
        const Branch branch = std::move(pending.back());
        pending.pop_back();
        const TracedRay& ray = tree.rays[branch.id];
        text += branch.margin + (branch.last ? "└─ " : "├─ ") + headline_of(ray, tree.stack_capacity) + "\n";
        const std::string margin = branch.margin + (branch.last ? "   " : "│  ");
        const std::string note_margin = margin + (children[ray.id].empty() ? "     " : "│    ");
        if (with_values) text += details_of(ray, note_margin);
        for (const RayFinding& finding : ray.findings) {
            text += fmt::format("{}! {}: {} ({})\n", note_margin, name_of(finding.kind),
                                printable(finding.message), short_place(finding.site));
        }
        queue(children[ray.id], margin);
    }
    return text;
}

std::string text_report(const std::vector<Finding>& findings) {
    if (findings.empty()) return "No findings.\n";
    std::string text;
    for (const Finding& finding : findings) {
        text +=
            fmt::format("{}: {}\n    at {}:{}\n    {}\n", name_of(finding.kind), printable(finding.message),
                        printable(finding.site.file), finding.site.line, extent_of(finding));
        if (finding.stack) text += slots_text(*finding.stack);
    }
    return text;
}

std::string text_report(const Capture& capture, std::optional<int> detail) {
    if (capture.program) return program_text(capture, detail);
    std::string text = summary_of(capture);
    for (const Track& track : capture.tracks) {
        if (detail && track.sample != detail) continue;
        const LaunchShape& shape = capture.launches[track.thread.launch];
        text += fmt::format("\nSample {} = {}  block ({}) thread ({}) warp {} lane {}\n",
                            track.sample.value_or(0), to_short_text(sample_value(track)),
                            fmt::join(coordinates(track.thread.block, shape.grid), ","),
                            fmt::join(coordinates(track.thread.thread, shape.block), ","),
                            track.thread.warp(), track.thread.lane());
        text += has_detail(track) ? text_report(build_ray_tree(capture, track), detail.has_value())
                                  : "(its rays were not recorded)\n";
    }
    return text + "\n" + text_report(findings_of(capture));
}

} // namespace raystack
