// What is worth keeping of a sample when there are too many to keep their events.
#pragma once

#include "analysis/sample_view.h"

namespace raystack {

/// One contribution, with where it came from.
struct Share {
    std::string light;
    int bounces = 0;    ///< between the light and the camera
    std::string object; ///< the first that the light met, or what the camera saw
    Float3 value{};
};

/// What samples can be chosen by.
enum class Facet { Object, Material, Light, Depth, Kind };
constexpr std::array<std::string_view, 5> facet_names = {"object", "material", "light", "depth", "kind"};

struct SampleDigest {
    Float3 value{};
    bool traces_light = false;
    bool loaded = false; ///< if not, only the value and the finding are known
    std::optional<FindingKind> finding;
    int rays = 0;
    int depth = 0;                                  ///< of the deepest ray that is no shadow ray
    std::string first_hit;                          ///< an object
    std::string end;                                ///< of the last path that gave one
    std::vector<std::pair<Facet, std::string>> met; ///< each once; a light only if some of its light arrived
    std::vector<Share> shares;
};

SampleDigest digest_of(const SampleView& samples, int track);

/// Passes the samples that met that object, material, light or kind of ray, or that reached that depth.
struct SampleFilter {
    Facet facet = Facet::Object;
    std::string value;

    bool passes(const SampleDigest& digest) const;
};

/// From "object=floor". Throws InputError.
SampleFilter parse_filter(std::string_view text);

/// Rec. 709.
double luminance_of(const Float3& colour);

} // namespace raystack
