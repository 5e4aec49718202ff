// Lists findings, each with where it happened and the slots at that moment.
#include "report/text_report.h"

#include "report/find_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace raystack {
namespace {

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

/// The fields that are set, and then the names of those that are not. It wraps only if it must.
std::string slot_text(const SlotContents& slot) {
    constexpr std::size_t widest = 110;
    const std::string label = fmt::format("[{}]", slot.index);
    std::vector<std::string> parts, unset;
    for (const WatchedValue& field : slot.fields) {
        std::string name = printable(field.site.name.substr(label.size()));
        if (name.starts_with('.')) name.erase(0, 1);
        if (!name.empty() && std::ranges::all_of(field.components, is_unset)) {
            unset.push_back(name);
        } else {
            parts.push_back((name.empty() ? "" : name + " ") + printable(to_short_text(field)));
        }
    }
    if (!unset.empty() && parts.empty()) {
        parts = {"unset"};
    } else if (!unset.empty()) {
        constexpr std::size_t most_names = 8;
        const std::size_t named = std::min(unset.size(), most_names);
        parts.push_back(fmt::format("unset: {}{}", fmt::join(unset.data(), unset.data() + named, ", "),
                                    named < unset.size() ? ", ..." : ""));
    }

    std::string text, line = "      " + label;
    const std::size_t indent = line.size();
    for (const std::string& part : parts) {
        if (line.size() > indent && line.size() + 2 + part.size() > widest) {
            text += line + "\n";
            line.assign(indent, ' ');
        }
        line += "  " + part;
    }
    return text + line + "\n";
}

std::string slots_text(const Snapshot& stack) {
    if (stack.slots.empty()) return "    the captured thread's stack was empty then\n";
    const std::size_t first = stack.focus - std::min<std::size_t>(stack.focus, 2);
    const std::size_t end = std::min(stack.focus + 2, stack.slots.size());
    std::string text =
        fmt::format("    the slots {}at that moment ({} of {} in use):\n",
                    std::cmp_less(end - first, stack.size) ? "near it " : "", stack.size, stack.capacity);
    for (std::size_t i = first; i < end; ++i) text += slot_text(stack.slots[i]);
    return text;
}

} // namespace

std::string text_report(const std::vector<Finding>& findings) {
    if (findings.empty()) return "No findings.\n";
    std::string text, last_slots;
    for (const Finding& finding : findings) {
        text +=
            fmt::format("{}: {}\n    at {}:{}\n    {}\n", name_of(finding.kind), printable(finding.message),
                        printable(finding.site.file), finding.site.line, extent_of(finding));
        if (finding.lead) text += "    " + printable(describe_lead(*finding.lead)) + "\n";
        if (!finding.stack) continue;
        const std::string slots = slots_text(*finding.stack);
        text += slots == last_slots ? "    the slots were as above\n" : slots;
        last_slots = slots;
    }
    return text;
}

} // namespace raystack
