// How near a ray came to an object, and what kept it from hitting.
#pragma once

#include "analysis/ray_tree.h"

#include <limits>

namespace raystack {

struct MissedRay {
    Float3 origin{};
    Float3 direction{};
    float t_max = std::numeric_limits<float>::infinity();
    std::optional<float> t_hit; ///< of what it did hit
};

/// Its range is the value watched as "t_max", if there is one.
MissedRay as_missed(const TracedRay& ray);

struct NearMiss {
    enum class Verdict {
        Hit,         ///< it is what the ray hit
        Beside,      ///< the ray's line passes outside it
        Behind,      ///< it is crossed at t <= 0
        TooFar,      ///< or at t >= t_max
        Hidden,      ///< or beyond another hit
        Transparent, ///< or where its alpha lets the ray through
        Overlooked,  ///< the ray should have hit it, by these numbers
        Absent       ///< it is not in the render
    };
    Verdict verdict = Verdict::Absent;
    std::string object;
    std::optional<std::uint32_t> triangle;
    /// Of the point where the line meets that triangle's plane, if it does. Outside, one is negative.
    std::optional<Float3> barycentrics;
    float t = 0;                ///< of the crossing, or else of the nearest approach
    float gap = 0;              ///< between the ray and the object
    Float3 point{};             ///< the object's nearest
    std::optional<float> alpha; ///< the chance that a ray stops there
};

/// In double precision. The verdict goes by geometry alone: Beside, Behind, TooFar, Hidden, Hit or
/// Overlooked.
NearMiss miss_triangle(const MissedRay& ray, const std::array<Float3, 3>& corners);
NearMiss miss_sphere(const MissedRay& ray, const Float3& centre, float radius);

/// Of two parts of one object: the hit, then the first crossing ahead, then the smallest gap.
bool tells_more(const NearMiss& a, const NearMiss& b);

/// For each of a program's spheres, and for its triangles together.
std::vector<NearMiss> near_misses(const MissedRay& ray, const Backdrop& backdrop);

/// "beside", "behind", "too_far" and so on.
std::string_view name_of(NearMiss::Verdict verdict);
/// One sentence, with the number that decides.
std::string explain(const NearMiss& miss, const MissedRay& ray);

} // namespace raystack
