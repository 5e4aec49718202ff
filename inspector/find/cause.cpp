#include "find/cause.h"

#include "analysis/closeness.h"
#include "analysis/track_difference.h"
#include "report/difference_report.h"
#include "report/text_report.h"

#include <algorithm>
#include <cmath>

namespace raystack {
namespace {

constexpr double least_jump = 0.01;

/// Infinite if only one of them is a NaN or that infinity.
double gap_between(double a, double b) {
    if (a == b || (std::isnan(a) && std::isnan(b))) return 0;
    return std::isfinite(a) && std::isfinite(b) ? std::abs(a - b) : INFINITY;
}

Float3 result_in(const Track& track) {
    const auto result = std::ranges::find(track.events, EventKind::Result, &Event::kind);
    return result != track.events.end() ? result->triple(0) : Float3{};
}

struct Disagreement {
    ValuePair values;
    Cause::Kind kind = Cause::Kind::Rounding;
};

/// A vector's components are measured against its largest, since one of them may be all rounding.
std::optional<Disagreement> disagreement_of(const WatchedValue& a, const WatchedValue& b) {
    if (a.components.size() != b.components.size()) return Disagreement{{a, b}, Cause::Kind::Branch};
    std::optional<std::size_t> furthest;
    double largest_gap = 0, scale = 0;
    for (std::size_t i = 0; i < a.components.size(); ++i) {
        const Scalar& x = a.components[i];
        const Scalar& y = b.components[i];
        const double p = number_of(x).value_or(NAN), q = number_of(y).value_or(NAN);
        if (std::isfinite(p) && std::isfinite(q)) scale = std::max({scale, std::abs(p), std::abs(q)});
        if (agree(x, y, 0)) continue;
        if (!std::holds_alternative<float>(x) && !std::holds_alternative<double>(x))
            return Disagreement{{a, b}, Cause::Kind::Branch};
        if (furthest && gap_between(p, q) <= largest_gap) continue;
        furthest = i;
        largest_gap = gap_between(p, q);
    }
    if (!furthest) return {};
    return Disagreement{{a, b, a.components.size() > 1 ? furthest : std::nullopt,
                         ulps_between(a.components[*furthest], b.components[*furthest])},
                        largest_gap > least_jump * scale ? Cause::Kind::Jump : Cause::Kind::Rounding};
}

void blame_value(const Disagreement& found, std::size_t step, Cause& cause) {
    const WatchedValue& value = found.values.a;
    const bool is_bool = value.components.size() == 1 && std::holds_alternative<bool>(value.components[0]);
    const char* verb = found.kind == Cause::Kind::Rounding ? " is rounded differently"
                       : found.kind == Cause::Kind::Jump   ? " jumps"
                       : is_bool                           ? " flips"
                                                           : " differs";
    cause.kind = found.kind;
    cause.site = value.site;
    cause.what = value.site.name + verb;
    cause.a = to_text(value);
    cause.b = to_text(found.values.b);
    cause.step = step;
}

/// Both took the same steps before `at`.
void blame_parting(const Steps& a, const Steps& b, std::size_t at, Cause& cause) {
    const auto next = [at](const Steps& steps) -> std::string {
        if (at >= steps.size()) return "ended";
        return describe_step(steps[at]) + " at " + short_place(steps[at].site);
    };
    cause.kind = Cause::Kind::Branch;
    cause.site = at > 0 ? a[at - 1].site : Site{};
    cause.what = at > 0 ? "they part after " + a[at - 1].name : "they part at the start";
    cause.a = next(a);
    cause.b = next(b);
    cause.step = at > 0 ? a.event_of(at - 1) : 0;
}

} // namespace

float relative_change(const Float3& a, const Float3& b) {
    double gap = 0, scale = 0;
    for (int i = 0; i < 3; ++i) {
        gap = std::max(gap, gap_between(a[i], b[i]));
        if (is_finite(a[i]) && is_finite(b[i]))
            scale = std::max<double>({scale, std::abs(a[i]), std::abs(b[i])});
    }
    return gap == 0 ? 0 : static_cast<float>(gap / scale);
}

void rank_samples(const Capture& a, const Capture& b, Cause& cause) {
    double largest = 0;
    cause.differing_samples = 0;
    for (std::size_t index = 0; index < std::min(a.tracks.size(), b.tracks.size()); ++index) {
        const Float3 x = result_in(a.tracks[index]), y = result_in(b.tracks[index]);
        const double gap =
            std::max({gap_between(x[0], y[0]), gap_between(x[1], y[1]), gap_between(x[2], y[2])});
        if (gap == 0) continue;
        const int sample = a.tracks[index].sample.value_or(0);
        if (cause.differing_samples++ == 0) cause.first_sample = sample;
        if (gap > largest) cause.sample = sample;
        largest = std::max(largest, gap);
    }
}

void find_cause(const Capture& a, const Capture& b, Cause& cause) {
    if (a.tracks.empty() || b.tracks.empty()) return;
    const Steps in_a(a, a.tracks.front(), false), in_b(b, b.tracks.front(), false);
    const std::vector<StepPair> pairs = align(in_a, in_b, /*same_source=*/true);
    std::optional<ValuePair> previous;
    for (std::size_t at = 0; at < pairs.size(); ++at) {
        const bool jumped = cause.kind == Cause::Kind::Jump;
        if (!pairs[at].a || !pairs[at].b) {
            if (jumped) return;
            cause.last = previous;
            return blame_parting(in_a, in_b, at, cause);
        }
        const Step x = in_a[at], y = in_b[at];
        // A ray's t jumps just before the same line tells what it hit, which says more.
        if (jumped && (x.site.line != cause.site.line || x.site.file != cause.site.file)) return;
        for (std::size_t part = 0; part < std::min(x.values.size(), y.values.size()); ++part) {
            const std::optional<Disagreement> found = disagreement_of(x.values[part], y.values[part]);
            if (!found || (cause.kind == Cause::Kind::Jump && found->kind != Cause::Kind::Branch)) continue;
            if (!cause.first || found->kind != Cause::Kind::Rounding) {
                cause.last = previous;
                blame_value(*found, in_a.event_of(at), cause);
            }
            if (!cause.first) cause.first = found->values;
            if (found->kind == Cause::Kind::Branch) return;
            if (found->kind == Cause::Kind::Rounding) previous = found->values;
        }
    }
}

} // namespace raystack
