#include "find/near_miss.h"

#include "analysis/closeness.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace raystack {

namespace {

using Verdict = NearMiss::Verdict;

glm::dvec3 widen(const Float3& vector) {
    return {vector[0], vector[1], vector[2]};
}

Float3 narrowed(const glm::dvec3& vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

/// The tracer's t is rounded, and this one is not.
bool is_the_hit(const MissedRay& ray, double t) {
    const double rounding = 4e-6 * glm::length(widen(ray.origin)) / glm::length(widen(ray.direction));
    return ray.t_hit && std::abs(t - *ray.t_hit) <= 1e-4 * *ray.t_hit + rounding;
}

NearMiss crossing(const MissedRay& ray, double t) {
    const glm::dvec3 direction = widen(ray.direction);
    NearMiss miss{.verdict = Verdict::Overlooked,
                  .t = static_cast<float>(t),
                  .point = narrowed(widen(ray.origin) + t * direction)};
    if (is_the_hit(ray, t)) {
        miss.verdict = Verdict::Hit;
    } else if (t <= 0) {
        miss.verdict = Verdict::Behind;
        miss.gap = static_cast<float>(std::abs(t) * glm::length(direction));
    } else if (t >= ray.t_max) {
        miss.verdict = Verdict::TooFar;
    } else if (ray.t_hit && t > *ray.t_hit) {
        miss.verdict = Verdict::Hidden;
    }
    return miss;
}

NearMiss approach(const MissedRay& ray, const glm::dvec3& point) {
    const glm::dvec3 direction = widen(ray.direction);
    const glm::dvec3 offset = point - widen(ray.origin);
    const double t = std::max(glm::dot(offset, direction) / glm::dot(direction, direction), 0.0);
    return {.verdict = Verdict::Beside,
            .t = static_cast<float>(t),
            .gap = static_cast<float>(glm::length(offset - t * direction)),
            .point = narrowed(point)};
}

/// The nearest point is where the two lines are nearest, unless that is behind the ray.
NearMiss approach_edge(const MissedRay& ray, const glm::dvec3& from, const glm::dvec3& to) {
    const glm::dvec3 edge = to - from;
    const glm::dvec3 offset = widen(ray.origin) - from;
    const glm::dvec3 across = glm::cross(edge, widen(ray.direction));
    const auto at = [&](double along, double whole) {
        return approach(ray, from + (whole > 0 ? std::clamp(along / whole, 0.0, 1.0) : 0) * edge);
    };
    return std::min(at(glm::dot(glm::cross(offset, widen(ray.direction)), across), glm::dot(across, across)),
                    at(glm::dot(offset, edge), glm::dot(edge, edge)), tells_more);
}

} // namespace

MissedRay as_missed(const TracedRay& ray) {
    MissedRay missed{.origin = ray.origin, .direction = ray.direction, .t_hit = ray.t};
    for (const WatchedValue& value : ray.values) {
        if (value.site.name != "t_max") continue;
        missed.t_max = static_cast<float>(number_of(value.components.front()).value_or(missed.t_max));
        break;
    }
    return missed;
}

NearMiss miss_triangle(const MissedRay& ray, const std::array<Float3, 3>& corners) {
    const glm::dvec3 a = widen(corners[0]);
    const glm::dvec3 b = widen(corners[1]);
    const glm::dvec3 c = widen(corners[2]);
    const glm::dvec3 origin = widen(ray.origin);
    const glm::dvec3 direction = widen(ray.direction);

    const glm::dvec3 normal = glm::cross(b - a, c - a);
    const double facing = glm::dot(normal, direction);
    const auto weight = [&](const glm::dvec3& from, const glm::dvec3& to) {
        return glm::dot(glm::cross(from - origin, to - origin), direction) / facing;
    };
    const glm::dvec3 weights = {weight(b, c), weight(c, a), weight(a, b)};
    const double t = glm::dot(normal, a - origin) / facing;
    const double least = std::min({weights.x, weights.y, weights.z});

    NearMiss miss =
        facing != 0 && (least >= 0 || (least > -1e-5 && is_the_hit(ray, t)))
            ? crossing(ray, t)
            : std::min({approach_edge(ray, a, b), approach_edge(ray, b, c), approach_edge(ray, c, a)},
                       tells_more);
    if (facing != 0) miss.barycentrics = narrowed(weights);
    return miss;
}

NearMiss miss_sphere(const MissedRay& ray, const Float3& centre, float radius) {
    const glm::dvec3 direction = widen(ray.direction);
    const glm::dvec3 offset = widen(ray.origin) - widen(centre);
    const double middle = -glm::dot(offset, direction) / glm::dot(direction, direction);
    const glm::dvec3 closest = offset + middle * direction;
    const double inside = double{radius} * radius - glm::dot(closest, closest);
    if (!(inside > 0))
        return approach(ray, widen(centre) +
                                 glm::normalize(middle > 0 ? closest : offset) * std::abs(double{radius}));
    const double half_chord = std::sqrt(inside / glm::dot(direction, direction));
    return std::min(crossing(ray, middle - half_chord), crossing(ray, middle + half_chord), tells_more);
}

bool tells_more(const NearMiss& a, const NearMiss& b) {
    const auto order = [](const NearMiss& miss) {
        const bool ahead = miss.verdict != Verdict::Beside && miss.verdict != Verdict::Behind;
        // Two triangles share their nearest edge; the one that the line is least outside of says more.
        const float outside = miss.barycentrics ? -*std::ranges::min_element(*miss.barycentrics) : INFINITY;
        return std::tuple(miss.verdict == Verdict::Absent, miss.verdict != Verdict::Hit, !ahead,
                          ahead ? miss.t : miss.gap, outside);
    };
    return order(a) < order(b);
}

std::vector<NearMiss> near_misses(const MissedRay& ray, const Backdrop& backdrop) {
    std::vector<NearMiss> misses;
    for (const auto& [x, y, z, radius] : backdrop.spheres) {
        misses.push_back(miss_sphere(ray, {x, y, z}, radius));
        misses.back().object = fmt::format("sphere {}", misses.size() - 1);
    }
    if (backdrop.triangles.empty()) return misses;
    NearMiss& best = misses.emplace_back();
    for (std::uint32_t index = 0; const auto& corners : backdrop.triangles) {
        NearMiss miss = miss_triangle(ray, corners);
        miss.triangle = index++;
        if (tells_more(miss, best)) best = miss;
    }
    best.object = "triangles";
    return misses;
}

std::string_view name_of(Verdict verdict) {
    constexpr std::array<std::string_view, 8> names = {"hit",    "beside",      "behind",     "too_far",
                                                       "hidden", "transparent", "overlooked", "absent"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::string explain(const NearMiss& miss, const MissedRay& ray) {
    switch (miss.verdict) {
    case Verdict::Hit:
        return fmt::format("The ray did hit {}, at t = {}.", miss.object, ray.t_hit.value_or(miss.t));
    case Verdict::Beside:
        if (miss.t == 0)
            return fmt::format("The ray heads away from {}, and starts {:.4g} from it.", miss.object,
                               miss.gap);
        return fmt::format("The ray passes {:.4g} from {}, at t = {:.6g}.", miss.gap, miss.object, miss.t);
    case Verdict::Behind:
        return fmt::format("{} is behind the ray's origin, at t = {:.6g}.", miss.object, miss.t);
    case Verdict::TooFar:
        return fmt::format("The ray ends at t = {}, short of {} at t = {}.", ray.t_max, miss.object, miss.t);
    case Verdict::Hidden:
        return fmt::format("Something else comes first, at t = {}; {} is at t = {}.", ray.t_hit.value_or(0),
                           miss.object, miss.t);
    case Verdict::Transparent:
        return fmt::format("The ray passes through {} at t = {:.6g}, where alpha stops {:.3g}% of rays.",
                           miss.object, miss.t, 100 * miss.alpha.value_or(0));
    case Verdict::Overlooked:
        return fmt::format("The ray crosses {} at t = {}, in its range, yet the tracer took no hit there.",
                           miss.object, miss.t);
    case Verdict::Absent: break;
    }
    return fmt::format("{} is not in the render: it is hidden, or has no surface.", miss.object);
}

} // namespace raystack
