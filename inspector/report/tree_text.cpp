// Draws a sample's rays.
#include "report/text_report.h"

#include "report/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace raystack {
namespace {

/// Deeper rays are indented no further, and name their parent instead.
constexpr int deepest_indent = 10;

std::string outcome_of(const TracedRay& ray) {
    const bool shadow = ray.kind == RayKind::Shadow;
    if (!ray.t) return shadow ? "reaches the light" : "hits nothing";
    return fmt::format("{} {} at t={}", shadow ? "blocked by" : "hits",
                       printable(ray.object.value_or("something")), to_short_text(*ray.t));
}

std::string headline_of(const TracedRay& ray, std::optional<int> capacity, bool names_parent) {
    std::string line =
        fmt::format("#{} {}", ray.id, ray.kind_given || !ray.parent ? name_of(ray.kind) : "bounce");
    if (names_parent && ray.parent) line += fmt::format(" from #{}", *ray.parent);
    line += " " + outcome_of(ray);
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
    std::vector<TableRow> rows = {{"origin", to_text(ray.origin), short_place(ray.site)},
                                  {"direction", to_text(ray.direction), short_place(ray.site)}};
    for (const WatchedValue& value : ray.values)
        rows.push_back({value.site.name, to_text(value), short_place(value.site)});
    return text_table(abridged_rows(std::move(rows), 60), margin);
}

/// Each finding once, however often the ray met it.
std::string findings_at(const TracedRay& ray, const std::string& margin) {
    std::string text;
    for (const RayFinding& finding : ray.findings) {
        const std::string line = fmt::format("{}! {}: {} ({})\n", margin, name_of(finding.kind),
                                             printable(finding.message), short_place(finding.site));
        if (text.find(line) == std::string::npos) text += line;
    }
    return text;
}

enum class Showing { Hidden, Headline, Telling };

/// The first ray with each finding and those that led to it are telling; without findings, the first path is.
/// The earliest of the others fill what room is left.
std::vector<Showing> choose_rays(const RayTree& tree, std::size_t room) {
    std::vector<Showing> showing(tree.rays.size(), Showing::Hidden);
    const auto show = [&](int id, Showing how) {
        if (room == 0 || showing[id] != Showing::Hidden) return false;
        showing[id] = how;
        --room;
        return true;
    };
    std::set<std::pair<FindingKind, int>> seen;
    for (const TracedRay& ray : tree.rays) {
        for (const RayFinding& finding : ray.findings) {
            if (!seen.emplace(finding.kind, finding.site.line).second) continue;
            const std::size_t reserved = room / 2; // for later findings, and for how the paths began
            std::optional<int> id = ray.id;
            while (id && room > reserved && show(*id, Showing::Telling)) id = tree.rays[*id].parent;
        }
    }
    int paths = 0;
    for (const TracedRay& ray : tree.rays) {
        paths += ray.parent ? 0 : 1;
        show(ray.id, seen.empty() && paths == 1 ? Showing::Telling : Showing::Headline);
    }
    return showing;
}

} // namespace

std::string text_report(const RayTree& tree, bool with_values, std::size_t most_rays) {
    const std::vector<Showing> showing = choose_rays(tree, most_rays);
    const auto paths = std::ranges::count(tree.rays, std::optional<int>(), &TracedRay::parent);
    std::vector<std::vector<int>> children(tree.rays.size());
    std::vector<int> roots;
    for (const TracedRay& ray : tree.rays) {
        if (showing[ray.id] == Showing::Hidden) continue;
        const bool has_place = ray.parent && showing[*ray.parent] != Showing::Hidden;
        (has_place ? children[*ray.parent] : roots).push_back(ray.id);
    }

    struct Twig {
        int id;
        int level;
        std::string margin;
        bool last;
    };
    std::vector<Twig> pending;
    const auto queue = [&](const std::vector<int>& ids, int level, const std::string& margin) {
        for (auto id = ids.rbegin(); id != ids.rend(); ++id)
            pending.push_back({*id, level, margin, id == ids.rbegin()});
    };

    std::string text;
    for (queue(roots, 0, ""); !pending.empty();) {
        const Twig branch = std::move(pending.back());
        pending.pop_back();
        const TracedRay& ray = tree.rays[branch.id];
        const bool flat = branch.level >= deepest_indent;
        const bool last =
            flat ? children[ray.id].empty() && (pending.empty() || pending.back().level < deepest_indent)
                 : branch.last;
        text += branch.margin + (last ? "└─ " : "├─ ") +
                headline_of(ray, tree.stack_capacity, flat || branch.level == 0) + "\n";
        const std::string margin = branch.margin + (last ? "   " : "│  ");
        const std::string note_margin = margin + (flat || children[ray.id].empty() ? "     " : "│    ");
        if (with_values && (paths == 1 || showing[ray.id] == Showing::Telling))
            text += details_of(ray, note_margin);
        text += findings_at(ray, note_margin);
        queue(children[ray.id], branch.level + 1, flat ? branch.margin : margin);
    }
    if (const auto hidden = std::ranges::count(showing, Showing::Hidden); hidden > 0)
        text += fmt::format("... {}; --json has them all\n", counted(hidden, "more ray"));
    return text;
}

} // namespace raystack
