// Derives a sample's tree of rays, and the ray stack at each of them, from its events.
#pragma once

#include "analysis/value.h"
#include "capture/capture.h"

#include <span>
#include <string_view>

namespace raystack {

/// A slot of an explicit stack: the ray that it held, or nothing if that was never traced.
using Slot = std::optional<int>;

struct RayFinding {
    FindingKind kind;
    std::string message;
    Site site;
};

struct TracedRay {
    int id = 0; ///< its index in RayTree::rays, which is the order of tracing
    std::optional<int> parent;
    int depth = 1; ///< 1 for a camera ray
    RayKind kind = RayKind::Camera;
    Float3 origin{};
    Float3 direction{};
    std::optional<float> t;            ///< nothing for a miss, or for a shadow ray that got through
    std::optional<std::string> object; ///< what it hit: the value watched as "object" or "blocker"
    std::optional<Float3> throughput;  ///< the value watched as "throughput"; a shadow ray's parent's if none
    Float3 contribution{};
    std::optional<std::string> end; ///< why the path stops here
    Site site;                      ///< where it was traced

    /// Bottom first. With an explicit stack, the rays that waited while this one was traced; without one,
    /// its ancestors. At most the top 1024, and after a sample's first 4096 rays the top 64.
    std::vector<Slot> stack;
    std::vector<Slot> pushed; ///< what it then put on top of an explicit stack
    int dropped_pushes = 0;   ///< and how many more did not fit

    std::vector<WatchedValue> values;
    std::vector<RayFinding> findings;
    bool kind_given = true; ///< if RS_RAY had none, `kind` is Camera for a root and Reflect for the rest
    std::size_t step = 0;   ///< its event's index in the track
};

struct RayTree {
    std::vector<TracedRay> rays;            ///< a parent comes before its children; empty without detail
    std::optional<int> stack_capacity;      ///< if the sample used an explicit stack
    std::vector<std::optional<int>> owners; ///< for each event, the ray that it is about
};

/// Whether to fill in TracedRay::values, which is most of the work.
enum class RayValues { Decoded, Skipped };

/// Within a scope, values belong to the ray last traced there, or to the first if none has been yet. A
/// scope that traces no ray belongs to the one around it.
///
/// A ray's parent is the ray that pushed it on a Stack. Failing that, in a user's program or for a ray
/// without a kind, it is the ray at whose hit it starts; and failing that, the ray before. A ray without a
/// kind begins a new tree if it starts where the first did, or at no hit in a track that has no sample.
///
/// `handovers` are the steps at which another launch takes the track over. What a launch watches before its
/// first ray belongs to that ray.
RayTree build_ray_tree(const Capture& capture, const Track& track,
                       std::span<const std::size_t> handovers = {}, RayValues values = RayValues::Decoded);

/// The ray itself, or for a shadow ray the one from whose hit it was cast.
int bounce_of(const RayTree& tree, int ray);

/// The sample's colour: its RS_RESULT, or failing that the sum of its contributions. Cheap.
Float3 sample_value(const Track& track);

/// Whether the capture holds the sample's rays and values, or only its summary. Cheap.
bool has_detail(const Track& track);

/// The contract's word: "camera", "reflect", "refract", "diffuse" or "shadow".
std::string_view name_of(RayKind kind);

} // namespace raystack
