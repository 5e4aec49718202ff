// Tells who read and wrote an element of a Tracked array.
#include "report/program_report.h"

#include "analysis/closeness.h"
#include "report/table.h"
#include "report/text_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

namespace raystack {
namespace {

constexpr std::size_t most_rows = 14, most_rows_if_asked_for = 60;

bool is_non_finite(const WatchedValue& value) {
    return std::ranges::any_of(
        value.components, [](const Scalar& scalar) { return !std::isfinite(number_of(scalar).value_or(0)); });
}

/// An atomic holds the element before and after.
bool is_update(const Event& event) {
    return access_kind(event) == AccessKind::Atomic && event.count == 2;
}

bool changes_nothing(const Capture& capture, const Event& event) {
    if (!is_update(event)) return access_kind(event) == AccessKind::Read;
    const WatchedValue value = decode_value(capture, event);
    return value.bits[0] == value.bits[1];
}

/// Whether one row can tell of both: the same line did the same thing in one launch.
bool are_alike(const Access& a, const Access& b) {
    const AccessKind kind = access_kind(a.event);
    return a.thread.launch == b.thread.launch && a.event.site == b.event.site &&
           kind == access_kind(b.event) && (kind != AccessKind::Read || a.event.words == b.event.words);
}

/// "thread 3", "threads 0-31" or "12 threads in 4-90".
std::string threads_of(const Capture& capture, std::span<const Access> run) {
    std::set<std::uint64_t> threads;
    for (const Access& access : run) threads.insert(index_in_launch(capture, access.thread));
    const std::uint64_t low = *threads.begin(), high = *threads.rbegin();
    if (low == high) return fmt::format("thread {}", low);
    if (high - low + 1 == threads.size()) return fmt::format("threads {}-{}", low, high);
    return fmt::format("{} threads in {}-{}", threads.size(), low, high);
}

std::string deed_of(const Capture& capture, std::span<const Access> run) {
    const Event& first = run.front().event;
    if (run.size() == 1) return access_text(capture, first);
    if (std::ranges::all_of(run,
                            [&](const Access& access) { return changes_nothing(capture, access.event); }))
        return fmt::format("{}, {} times", access_text(capture, first), run.size());
    const WatchedValue last = decode_value(capture, run.back().event);
    if (!is_update(first) || !is_update(run.back().event))
        return fmt::format("{} writes, the last {}", run.size(), to_text(last));
    return fmt::format("atomic {} -> {}, in {} steps", to_text(decode_value(capture, first).components[0]),
                       to_text(last.components[1]), run.size());
}

/// The first that leaves the element non-finite; failing that, the last by the finding's thread.
std::optional<std::size_t> culprit_in(const Capture& capture, std::span<const Access> accesses,
                                      const Finding* finding) {
    std::optional<std::size_t> by_thread;
    for (std::size_t i = 0; i < accesses.size(); ++i) {
        const Access& access = accesses[i];
        if (!changes_nothing(capture, access.event) && is_non_finite(decode_value(capture, access.event)) &&
            (finding == nullptr || finding->kind != FindingKind::Race))
            return i;
        if (finding != nullptr && access.thread == finding->thread) by_thread = i;
    }
    return by_thread;
}

} // namespace

std::string access_text(const Capture& capture, const Event& event) {
    const WatchedValue value = decode_value(capture, event);
    if (!is_update(event)) return fmt::format("{} {}", name_of(access_kind(event)), to_text(value));
    if (changes_nothing(capture, event))
        return (is_non_finite(value) ? "atomic, leaves " : "atomic read ") + to_text(value.components[0]);
    return fmt::format("atomic {} -> {}", to_text(value.components[0]), to_text(value.components[1]));
}

std::vector<AccessRun> access_runs(const Capture& capture, const ElementHistory& history,
                                   const Finding* finding, std::size_t most_single) {
    const std::span<const Access> accesses = history.accesses;
    const std::optional<std::size_t> culprit = culprit_in(capture, accesses, finding);
    const auto joins = [&](std::size_t i) {
        return accesses.size() > most_single && i != culprit && i - 1 != culprit &&
               are_alike(accesses[i - 1], accesses[i]);
    };
    std::vector<AccessRun> runs;
    for (std::size_t first = 0, end = 1; first < accesses.size(); first = end++) {
        while (end < accesses.size() && joins(end)) ++end;
        const std::span<const Access> run = accesses.subspan(first, end - first);
        runs.push_back({first, threads_of(capture, run), deed_of(capture, run), first == culprit});
    }
    return runs;
}

const Finding* finding_about(const ElementHistory& history, const std::vector<Finding>& findings) {
    const auto found = std::ranges::find_if(findings, [&](const Finding& any) {
        return any.element && any.element->array == history.array && any.element->index == history.index;
    });
    return found != findings.end() ? &*found : nullptr;
}

std::string element_text(const Capture& capture, const ElementHistory& history, const Finding* finding) {
    const std::size_t most = history.was_asked_for ? most_rows_if_asked_for : most_rows;
    std::vector<TableRow> rows;
    std::optional<std::size_t> focus;
    for (const AccessRun& run : access_runs(capture, history, finding, most)) {
        const Access& first = history.accesses[run.first];
        if (run.is_culprit) focus = rows.size();
        rows.push_back({run.is_culprit ? "!" : "", fmt::format("launch {}", first.thread.launch), run.threads,
                        short_place(capture.sites[first.event.site]), run.deed});
    }
    return fmt::format("Readers and writers of {}[{}]{}:\n{}", printable(history.array), history.index,
                       history.whole ? "" : " (not all were kept; --element keeps one element's alone)",
                       text_table(abridged_rows(std::move(rows), most, focus), "  "));
}

} // namespace raystack
