#include "find/outliers.h"

#include "analysis/closeness.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack {

namespace {

struct Factor {
    double size = 1;
    Culprit culprit;
};

double peak(const WatchedValue& value) {
    double most = 0;
    for (const Scalar& component : value.components) most = std::max(most, number_of(component).value_or(0));
    return most;
}

double peak(const Float3& colour) {
    return *std::ranges::max_element(colour);
}

/// The ray's last value whose name ends in one of these, which are tried in turn. Off a shadow ray, a
/// light's values are passed over.
const WatchedValue* named(const TracedRay& ray, std::initializer_list<std::string_view> endings) {
    for (const std::string_view ending : endings) {
        for (auto value = ray.values.rbegin(); value != ray.values.rend(); ++value)
            if (value->site.name.ends_with(ending) &&
                (ray.kind == RayKind::Shadow || !value->site.name.starts_with("light")))
                return &*value;
    }
    return nullptr;
}

Culprit blame(const WatchedValue& value, const TracedRay& ray, std::string reason) {
    return {value.site, to_short_text(value), ray.depth, value.step, std::move(reason)};
}

/// A ratio is large through its numerator or its denominator: whichever is further from 1.
const WatchedValue* stronger(const WatchedValue* above, double size_above, const WatchedValue* below) {
    return below != nullptr && (above == nullptr || peak(*below) * size_above < 1) ? below : above;
}

/// What the bounce at `from` did to the throughput.
std::optional<Factor> bounce_factor(const TracedRay& from, const TracedRay& to) {
    if (!from.throughput || !to.throughput || !(peak(*from.throughput) > 0)) return {};
    const double gain = peak(*to.throughput) / peak(*from.throughput);
    const WatchedValue* cause =
        named(from, {to.kind == RayKind::Refract ? "refraction.weight" : "reflection.weight", "bsdf.weight"});
    if (gain > 1) {
        const WatchedValue* value = named(from, {"bsdf.value", "brdf"});
        const WatchedValue* pdf = named(from, {"bsdf.pdf", "pdf"});
        if (pdf != nullptr) cause = stronger(value, value != nullptr ? peak(*value) : 1, pdf);
        const WatchedValue* survival = named(from, {"survival"});
        if (survival != nullptr && peak(*survival) * peak(*survival) * gain < 1) cause = survival;
    }
    const std::string reason = fmt::format("multiplies the throughput by {:.3g}", gain);
    if (cause != nullptr) return Factor{gain, blame(*cause, from, reason)};
    return Factor{gain, blame(*named(to, {"throughput"}), to, fmt::format("is {:.3g} times the last", gain))};
}

bool has_rough_bounce(const RayTree& tree, const TracedRay& last) {
    for (const TracedRay* ray = &last; ray->parent; ray = &tree.rays[*ray->parent]) {
        const WatchedValue* lobe = named(tree.rays[*ray->parent], {"lobe"});
        const std::string name = lobe != nullptr ? to_text(*lobe) : "";
        if (ray->kind == RayKind::Diffuse || name.starts_with("glossy") || name.starts_with("rough"))
            return true;
    }
    return false;
}

void add_light_factors(const TracedRay& ray, bool follows_rough_bounce, float usual,
                       std::vector<Factor>& factors) {
    const double carried = ray.throughput && peak(*ray.throughput) > 0 ? peak(*ray.throughput) : 1;
    double found = peak(ray.contribution) / carried / usual;
    const WatchedValue* cause = nullptr;
    if (ray.kind == RayKind::Shadow) {
        if (const WatchedValue* value = named(ray, {"bsdf.value", "brdf"});
            value != nullptr && peak(*value) > 0) {
            factors.push_back(
                {peak(*value), blame(*value, ray, "is the peak of a narrow lobe, towards the light")});
            found /= peak(*value);
        }
        const WatchedValue* radiance = named(ray, {"radiance"});
        cause = stronger(radiance, radiance != nullptr ? peak(*radiance) / usual : 1,
                         named(ray, {"light.pdf", "pdf"}));
    } else {
        for (const char* name : {"emission", "sky", "radiance"}) {
            const WatchedValue* light = named(ray, {name});
            if (light != nullptr && (cause == nullptr || peak(*light) > peak(*cause))) cause = light;
        }
    }
    const WatchedValue* mis_weight = named(ray, {"mis_weight"});
    const bool caustic = follows_rough_bounce && mis_weight != nullptr && peak(*mis_weight) == 1;
    const char* how =
        caustic ? "is a caustic, which no light sample can find" : "is light that the path ran into";
    if (ray.kind == RayKind::Shadow) how = "makes the sampled light this strong";
    if (cause != nullptr) factors.push_back({found, blame(*cause, ray, how)});
}

std::vector<Factor> bounce_factors(const RayTree& tree, const TracedRay& last) {
    std::vector<Factor> factors;
    for (const TracedRay* ray = &last; ray->parent; ray = &tree.rays[*ray->parent]) {
        if (ray->kind == RayKind::Shadow) continue;
        if (std::optional<Factor> factor = bounce_factor(tree.rays[*ray->parent], *ray))
            factors.push_back(std::move(*factor));
    }
    return factors;
}

std::optional<Culprit> why_bright(const RayTree& tree, float usual) {
    const TracedRay& brightest =
        *std::ranges::max_element(tree.rays, {}, [](const TracedRay& ray) { return peak(ray.contribution); });
    std::vector<Factor> factors = bounce_factors(tree, brightest);
    add_light_factors(brightest, has_rough_bounce(tree, brightest), usual, factors);
    if (factors.empty()) return {};
    return std::ranges::max_element(factors, {}, &Factor::size)->culprit;
}

std::optional<Culprit> why_dark(const RayTree& tree) {
    constexpr double collapse = 0.05;
    for (const TracedRay& ray : tree.rays) { // the earliest loss costs the most
        const WatchedValue* blocker = named(ray, {"blocker", "occluded"});
        if (ray.kind == RayKind::Shadow && ray.t && ray.depth <= 2 && blocker != nullptr)
            return blame(*blocker, ray, "stops the light sample");
        if (ray.kind == RayKind::Shadow) continue;
        if (const auto factor = ray.parent ? bounce_factor(tree.rays[*ray.parent], ray) : std::nullopt;
            factor && factor->size < collapse)
            return factor->culprit;
        if (const WatchedValue* albedo = named(ray, {"base_color", "albedo"});
            albedo != nullptr && peak(*albedo) < collapse)
            return blame(*albedo, ray, "absorbs nearly everything");
    }
    for (auto ray = tree.rays.rbegin(); ray != tree.rays.rend(); ++ray) {
        if (!ray->end || ray->values.empty()) continue;
        return Culprit{{"end", ray->site.file, ray->site.line},
                       *ray->end,
                       ray->depth,
                       ray->values.back().step,
                       "stops the path before it finds light"};
    }
    return {};
}

} // namespace

std::optional<Culprit> culprit_of(const Outlier& outlier, const RayTree& tree) {
    if (tree.rays.empty()) return {};
    return outlier.bright ? why_bright(tree, outlier.usual) : why_dark(tree);
}

} // namespace raystack
