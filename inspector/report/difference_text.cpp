#include "report/difference_report.h"

#include "report/table.h"
#include "report/text_report.h"

#include <fmt/format.h>

#include <algorithm>

namespace raystack {
namespace {

constexpr const char* listing_margin = "    ";

std::string apart(const std::optional<std::uint64_t>& ulps) {
    if (!ulps) return "";
    return *ulps == 0 ? "the sign of zero differs" : counted(*ulps, "ULP") + " apart";
}

std::string whereabouts(const DiffContext& context) {
    std::string text;
    if (context.pixel) text += fmt::format(", pixel {},{}", context.pixel->x, context.pixel->y);
    if (context.sample) text += fmt::format(", sample {}", *context.sample);
    return text;
}

std::string label_of(const Step& step, std::size_t part) {
    if (step.values.empty()) return step.name;
    const std::string& name = step.values[part].site.name;
    return step.kind == EventKind::Access && name != step.name
               ? step.name.substr(0, step.name.find(' ') + 1) + name
               : name;
}

/// A row of the listing for each of the step's values.
void add_rows(std::vector<TableRow>& table, const DiffRow& row, const std::string& lead, bool named) {
    const Step& step = row.either();
    if (row.skipped > 0) table.push_back({"", fmt::format("... {} more", row.skipped)});
    for (std::size_t part = 0; part < std::max<std::size_t>(step.values.size(), 1); ++part) {
        const auto cell = [&](const std::optional<Step>& side) -> std::string {
            if (!side) return "-";
            return side->values.empty() ? "yes" : to_text(side->values[part]);
        };
        TableRow cells{row.differs && cell(row.a) != cell(row.b) ? "*" : "", part == 0 ? lead : ""};
        if (named) cells.push_back(label_of(step, part));
        cells.insert(cells.end(), {cell(row.a), cell(row.b)});
        table.push_back(std::move(cells));
    }
}

std::string steps_of(const DiffContext& context, const SideNames& names) {
    if (context.around.size() < 2) return "";
    std::vector<TableRow> table{{"", "line", "step", names.a, names.b}};
    for (const DiffRow& row : context.around) add_rows(table, row, short_place(row.either().site), true);
    return "\n" + text_table(table, " ");
}

std::string turns_of(const DiffContext& context, const SideNames& names) {
    if (context.turns.empty()) return "";
    const Step& step = context.turns.front().either();
    const bool named = step.values.size() > 1 || step.kind == EventKind::Access;
    std::vector<TableRow> table{{"", "turn", names.a, names.b}};
    if (named) table[0].insert(table[0].begin() + 2, "");
    for (const DiffRow& row : context.turns) add_rows(table, row, std::to_string(row.either().turn), named);
    return fmt::format("\n{}{} at {}, turn by turn:\n{}", listing_margin, printable(step.name),
                       short_place(step.site), text_table(table, " "));
}

std::string text_of(const ValueDifference& first, const SideNames& names) {
    std::string text = fmt::format("First value that differs: {} at {}", printable(first.a.site.name),
                                   short_place(first.step.site));
    if (!first.turns.empty()) text += fmt::format(", turn {}", first.step.turn);
    if (!first.step.scope.empty()) text += fmt::format(R"( in "{}")", printable(first.step.scope));
    std::string gap = apart(first.ulps);
    if (first.component) gap += fmt::format("{}in component {}", gap.empty() ? "" : " ", *first.component);
    return text + whereabouts(first) + "\n" +
           text_table({{names.a, to_text(first.a), ""}, {names.b, to_text(first.b), gap}}, listing_margin);
}

std::string text_of(const Branch& branch, const SideNames& names) {
    const auto row = [&](const std::string& name, const std::optional<Step>& step) -> TableRow {
        if (!step) return {name, branch.after ? "ended" : "recorded nothing"};
        const std::string turn = step->turn > 1 ? fmt::format(", turn {}", step->turn) : "";
        return {name, fmt::format("{} at {}{}", describe_step(step), short_place(step->site), turn)};
    };
    std::string text = "First branch: ";
    if (branch.flipped) {
        text += printable(branch.a->name) + " flips";
    } else if (branch.after) {
        text += fmt::format("after {} at {}", printable(branch.after->name), short_place(branch.after->site));
    } else {
        text += "at the start";
    }
    text += whereabouts(branch) + "\n" +
            text_table({row(names.a, branch.a), row(names.b, branch.b)}, listing_margin);
    if (const auto& loop = branch.loop) {
        text += fmt::format("{}The loop through {} ran {} in {} and {} in {}.\n", listing_margin,
                            short_place(loop->step.site), counted(loop->a, "turn"), printable(names.a),
                            loop->b, printable(names.b));
    }
    return text;
}

std::string events_of(const CaptureDifference& difference, const SideNames& names) {
    const auto& first = difference.first;
    const auto& branch = difference.branch;
    std::vector<std::string> parts;
    if (first) parts.push_back(text_of(*first, names));
    if (branch) parts.push_back(text_of(*branch, names));
    if (parts.empty()) return "";
    if (difference.branch_is_earlier) std::ranges::reverse(parts);

    // The listings go with whichever came first: what follows it is mostly its consequence.
    const DiffContext& cause =
        difference.branch_is_earlier || !first ? static_cast<const DiffContext&>(*branch) : *first;
    parts.front() += steps_of(cause, names) + turns_of(cause, names);
    return fmt::format("{}\n", fmt::join(parts, "\n"));
}

std::string text_of(const OutputDifference& output, const SideNames& names) {
    std::string text = fmt::format("Array {}: ", printable(output.name));
    if (output.equal()) return text + fmt::format("equal, {}.\n", counted(output.size_a, "element"));
    if (output.size_a != output.size_b) {
        text += fmt::format("{} in {} and {} in {}; ", counted(output.size_a, "element"), printable(names.a),
                            output.size_b, printable(names.b));
    }
    text += fmt::format("{} of {} {}", output.differing,
                        counted(std::min(output.size_a, output.size_b), "element"),
                        output.differing == 1 ? "differs" : "differ");
    if (!output.first) return text + ".\n";
    const auto& first = *output.first;
    text += fmt::format(", first {}[{}]", printable(output.name), first.index);
    if (first.component) text += fmt::format(", component {}", *first.component);
    return text + "\n" +
           text_table({{names.a, to_text(first.a), ""}, {names.b, to_text(first.b), apart(first.ulps)}},
                      listing_margin);
}

std::string text_of(const std::vector<Finding>& findings, const std::string& side) {
    std::string text;
    for (const Finding& finding : findings) {
        text += fmt::format("Only in {}: {}: {} ({})\n", printable(side), name_of(finding.kind),
                            printable(finding.message), short_place(finding.site));
    }
    return text;
}

std::string text_of(const char* title, const PixelDifference& found, const SideNames& names) {
    constexpr std::array channels = {"red", "green", "blue", "alpha"};
    const auto color = [&](const std::array<float, 4>& pixel) {
        return fmt::format("({})",
                           fmt::join(pixel.begin(), pixel.end() - (found.a[3] == found.b[3] ? 1 : 0), ", "));
    };
    return fmt::format("  {} at pixel {},{}: {} by {:.4g}{}\n{}", title, found.pixel.x, found.pixel.y,
                       channels.at(found.channel), found.distance, found.ulps ? ", " + apart(found.ulps) : "",
                       text_table({{names.a, color(found.a)}, {names.b, color(found.b)}}, listing_margin));
}

} // namespace

std::string describe_step(const std::optional<Step>& step) {
    if (!step) return "ended";
    switch (step->kind) {
    case EventKind::Value: return fmt::format("watched {} = {}", step->name, to_text(step->values.front()));
    case EventKind::ScopeBegin: return fmt::format(R"(entered "{}")", step->site.name);
    case EventKind::Ray: return "traced a " + step->name;
    case EventKind::Contribution: return "contributed " + to_text(step->values.front());
    case EventKind::Result: return "gave the result " + to_text(step->values.front());
    case EventKind::End: return fmt::format(R"(ended the path as "{}")", step->site.name);
    case EventKind::Access: return fmt::format("{} = {}", label_of(*step, 0), to_text(step->values.front()));
    case EventKind::Push: return "pushed";
    case EventKind::Pop: return "popped";
    case EventKind::Finding: return "found " + step->name;
    default: return step->name;
    }
}

std::string text_report(const ImageDifference& difference, const SideNames& names) {
    const auto& [width, height] = difference.size_a;
    std::string text =
        difference.site.name.empty() ? "Images: " : "Image " + printable(difference.site.name) + ": ";
    if (difference.size_a != difference.size_b) {
        return text + fmt::format("the sizes differ, {}x{} in {} and {} in {}.\n", width, height,
                                  printable(names.a), fmt::join(difference.size_b, "x"), printable(names.b));
    }
    if (difference.equal()) return text + fmt::format("equal, {}x{}.\n", width, height);
    text += fmt::format("{} of {} ({}x{}) {}.\n", difference.differing,
                        counted(static_cast<std::uint64_t>(width) * height, "pixel"), width, height,
                        difference.differing == 1 ? "differs" : "differ");
    if (difference.first->pixel == difference.largest->pixel)
        return text + text_of("First and largest", *difference.first, names);
    return text + text_of("First", *difference.first, names) + text_of("Largest", *difference.largest, names);
}

std::string text_report(const CaptureDifference& difference, const SideNames& names) {
    std::string text = events_of(difference, names);
    if (difference.differing > 0) {
        text += fmt::format("Values: {} of {} {}.\n", difference.differing, difference.compared,
                            difference.differing == 1 ? "differs" : "differ");
    } else if (difference.compared > 0) {
        text += fmt::format("Values: equal, {} compared.\n", difference.compared);
    }
    for (const ImageDifference& image : difference.images) text += text_report(image, names);
    for (const OutputDifference& output : difference.outputs) text += text_of(output, names);
    text += text_of(difference.only_in_a, names.a) + text_of(difference.only_in_b, names.b);
    for (const std::string& note : difference.notes) text += "Note: " + printable(note) + ".\n";
    return text;
}

} // namespace raystack
