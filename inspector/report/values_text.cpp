// Lists what a program's chosen threads recorded.
#include "report/program_report.h"

#include "analysis/samples.h"
#include "report/table.h"
#include "report/text_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace raystack {
namespace {

constexpr std::size_t most_rounds = 8, most_sections = 40, most_rays = 32;

/// If the scope that begins at `step` holds just a few short values, gives them as one line and steps over
/// them.
std::string fold_scope(const Capture& capture, const Track& track, std::size_t& step) {
    constexpr std::size_t widest = 60;
    std::string text;
    for (std::size_t next = step + 1; next < track.events.size() && text.size() <= widest; ++next) {
        if (track.events[next].kind == EventKind::ScopeEnd) {
            step = next - 1;
            return text;
        }
        if (track.events[next].kind != EventKind::Value) break;
        const WatchedValue value = decode_value(capture, track, next);
        text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", value.site.name, to_text(value));
    }
    return "";
}

std::vector<TableRow> rows_of(const Capture& capture, const Track& track) {
    std::vector<TableRow> rows;
    std::size_t depth = 0;
    std::map<std::uint32_t, int> turns; // of each scope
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
            add(fmt::format("{} {}:", site.name, ++turns[event.site]), fold_scope(capture, track, step));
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

bool has_finding(const WholeSample& sample) {
    return std::ranges::count(sample.track.events, EventKind::Finding, &Event::kind) > 0;
}

/// Keeps a few launches or samples, those with findings before others, and all the chosen threads of each.
void keep_telling(std::vector<WholeSample>& samples) {
    const auto round_of = [](const WholeSample& sample) {
        return std::pair(sample.track.thread.launch, sample.track.sample);
    };
    std::set<std::pair<std::uint32_t, std::optional<int>>> rounds;
    for (const bool wanted : {true, false}) {
        for (const WholeSample& sample : samples)
            if (has_finding(sample) == wanted && rounds.size() < most_rounds) rounds.insert(round_of(sample));
    }
    std::erase_if(samples, [&](const WholeSample& sample) { return !rounds.contains(round_of(sample)); });
    samples.resize(std::min(samples.size(), most_sections));
}

std::string rays_text(const RayTree& tree, const Track& track, bool with_values) {
    std::string text = text_report(tree, with_values, most_rays);
    const auto paths = std::ranges::count(tree.rays, std::optional<int>(), &TracedRay::parent);
    if (paths > 1 && !track.sample)
        text += fmt::format(
            "These are {} paths. With RS_SAMPLE(i) in the kernel, --sample shows any one in full.\n", paths);
    return text;
}

} // namespace

std::string values_text(const Capture& capture, const Track& track) {
    return text_table(rows_of(capture, track), "  ");
}

std::string values_text(const Capture& capture, std::optional<int> detail) {
    std::vector<WholeSample> samples = whole_samples(capture);
    if (detail)
        std::erase_if(samples, [&](const WholeSample& sample) { return sample.track.sample != detail; });
    const std::size_t all = samples.size();
    const bool alone = std::ranges::count_if(samples, traces_light, &WholeSample::track) == 1;
    keep_telling(samples);
    const auto telling = std::ranges::find_if(samples, has_finding);

    std::string text;
    for (auto sample = samples.begin(); sample != samples.end(); ++sample) {
        const RayTree tree = build_ray_tree(capture, sample->track, sample->handovers);
        text += heading_of(capture, *sample);
        text += tree.rays.empty()
                    ? text_table(abridged_rows(rows_of(capture, sample->track), all == 1 ? 60 : 16), "  ")
                    : rays_text(tree, sample->track, alone || sample == telling);
    }
    if (all > samples.size()) {
        text +=
            fmt::format("\n... {} more; --sample or --launch chooses among them, and --json has them all\n",
                        all - samples.size());
    }
    return text;
}

} // namespace raystack
