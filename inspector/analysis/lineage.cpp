#include "analysis/lineage.h"

#include <algorithm>
#include <cmath>

namespace raystack {
namespace {

/// Keeps a runaway tracer's tree from taking quadratic time.
constexpr std::size_t most_candidates = 4096;

using Vector = std::array<double, 3>;

Vector widened(const Float3& v) {
    return {v[0], v[1], v[2]};
}

Vector add_scaled(const Vector& a, double scale, const Vector& b) {
    return {a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2]};
}

double dot(const Vector& a, const Vector& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

double length(const Vector& v) {
    return std::sqrt(dot(v, v));
}

struct Fit {
    int id;
    double gap;      ///< from the ray's origin to where a child of the candidate would start
    double rounding; ///< the gap that float arithmetic alone explains
};

std::optional<Fit> fit_of(const TracedRay& candidate, const TracedRay& ray) {
    if (candidate.kind == RayKind::Shadow || !candidate.t) return {};
    const Vector along = widened(candidate.direction), onward = widened(ray.direction);
    const double speed = length(along);
    const Vector travel = add_scaled(widened(ray.origin), -1, widened(candidate.origin));
    const auto gap_at = [&](double t) { return length(add_scaled(travel, -t, along)); };

    const double t = *candidate.t;
    double gap = std::min(gap_at(t), gap_at(t / speed));
    const double passed = dot(travel, along) / (speed * speed);
    const bool straight_on = dot(along, onward) > (1 - 1e-6) * speed * length(onward);
    if (straight_on && passed > std::min(t, t / speed)) gap = std::min(gap, gap_at(passed));

    // Tracers move an origin off the surface by a constant near 0.001, or by a share of the scene's size.
    const double size = std::max(length(travel), length(widened(ray.origin)));
    if (!std::isfinite(gap) || gap > std::max(0.002, 0.01 * size)) return {};
    return Fit{candidate.id, gap, 2e-6 * size};
}

} // namespace

std::optional<int> parent_by_geometry(std::span<const TracedRay> earlier, const TracedRay& ray) {
    earlier = earlier.last(std::min(earlier.size(), most_candidates));
    std::optional<Fit> best;
    for (std::size_t i = earlier.size(); i-- > 0 && !(best && best->gap <= best->rounding);) {
        const std::optional<Fit> fit = fit_of(earlier[i], ray);
        if (fit && (!best || 2 * fit->gap + fit->rounding < best->gap)) best = fit;
    }
    return best ? std::optional(best->id) : std::nullopt;
}

} // namespace raystack
