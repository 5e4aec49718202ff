#include "renderer/kernel/chi_square.h"
#include "renderer/kernel/host_scene.h"

namespace raystack::test {
namespace {

constexpr Color white = {1, 1, 1};
constexpr Color orange = {0.9F, 0.5F, 0.2F};

/// At that angle from +Z.
Vec3 tilted(float angle) {
    return {0.6F * std::sin(angle), 0.8F * std::sin(angle), std::cos(angle)};
}

/// A flat piece of one material, whose front faces +Z.
class Swatch {
public:
    explicit Swatch(const Material& material) : scene_(stage_for(material)) {}
    Bsdf seen_from(Vec3 wo) const { return Bsdf(scene_.surface({wo, -wo, infinite(), RayKind::Camera})); }

private:
    static Scene stage_for(const Material& material) {
        Scene scene = dark_stage();
        add_object(scene, quad(), material);
        return scene;
    }
    HostScene scene_;
};

BsdfSample sampled(const Bsdf& bsdf, Random& random) {
    const float u_lobe = random.next();
    return bsdf.sample(u_lobe, random.pair());
}

/// The share of the light that is scattered, with refraction's change of radiance taken out.
double albedo(const Bsdf& bsdf) {
    constexpr int count = 1 << 15;
    double sum = 0;
    for (int i = 0; i < count; ++i) {
        const auto fraction = [&](double step) { return static_cast<float>(std::fmod(0.5 + i * step, 1)); };
        const BsdfSample bounce = bsdf.sample((static_cast<float>(i) + 0.5F) / count,
                                              {fraction(0.7548776662466927), fraction(0.5698402909980532)});
        sum += bounce.weight.x * square(bounce.eta);
    }
    return sum / count;
}

TEST(Fresnel, MatchesTheSineAndTangentLawsAndSnell) {
    for (const float eta : {1.33F, 1.5F, 2.42F, 1 / 1.5F}) {
        EXPECT_NEAR(fresnel_dielectric(1, eta), std::pow((eta - 1) / (eta + 1), 2), 1e-7);
        EXPECT_NEAR(fresnel_dielectric(0, eta), 1, 1e-6);
        for (int degrees = 1; degrees < 90; ++degrees) {
            const Vec3 w = tilted(static_cast<float>(degrees) * pi / 180);
            const double in = std::acos(double{w.z});
            if (std::sin(in) > eta) {
                EXPECT_EQ(fresnel_dielectric(w.z, eta), 1);
                continue;
            }
            const double out = std::asin(std::sin(in) / eta);
            const double across = std::sin(in - out) / std::sin(in + out);
            const double along = std::tan(in - out) / std::tan(in + out);
            EXPECT_NEAR(fresnel_dielectric(w.z, eta), (across * across + along * along) / 2, 5e-6);
            EXPECT_LT(length(refract(w, {0, 0, 1}, eta) + tilted(static_cast<float>(out))), 1e-5);
        }
    }
}

TEST(Bsdf, RoughMetalIsGltfsFormula) {
    Random random;
    for (const float roughness : {0.2F, 0.6F, 1.0F}) {
        const Swatch swatch(metal(orange, roughness));
        const double a2 = std::pow(roughness, 4);
        for (int i = 0; i < 1000; ++i) {
            const Vec3 wo = tilted(1.5F * random.next());
            const Vec3 wi = sample_cosine_hemisphere(random.pair());
            const Vec3 h = normalize(wo + wi);
            const double facets = a2 / (pi * std::pow(a2 * h.z * h.z + h.x * h.x + h.y * h.y, 2));
            const double visibility = 0.5 / (wi.z * std::sqrt(a2 + (1 - a2) * wo.z * wo.z) +
                                             wo.z * std::sqrt(a2 + (1 - a2) * wi.z * wi.z));
            const double fresnel = orange.z + (1 - orange.z) * std::pow(1 - dot(wo, h), 5);
            ASSERT_NEAR(swatch.seen_from(wo).evaluate(wi).value.z / (facets * visibility * fresnel * wi.z), 1,
                        1e-4);
        }
    }
}

TEST(Bsdf, SmoothWhiteMaterialsLoseNothing) {
    Material pane = glass(0);
    pane.thin_walled = true;
    for (const float angle : {0.0F, 0.7F, 1.5F, 2.0F, 2.9F}) {
        for (const Material& material : {lambertian(white), metal(white, 0), glass(0), glass(0, 1), pane})
            EXPECT_NEAR(albedo(Swatch(material).seen_from(tilted(angle))), 1, 1e-6) << angle;
        EXPECT_NEAR(albedo(Swatch(plastic(white, 0)).seen_from(tilted(angle))), 1, 3e-4) << angle;
    }
}

TEST(Bsdf, NoMaterialCreatesEnergy) {
    for (const float roughness : {0.05F, 0.15F, 0.3F, 0.6F, 1.0F}) {
        Material pane = glass(roughness);
        pane.thin_walled = true;
        const Material mixture{.base_color = white,
                               .metallic = 0.3F,
                               .roughness = roughness,
                               .specular = 0.7F,
                               .transmission = 0.5F};
        int index = 0;
        for (const Material& material :
             {plastic(white, roughness), metal(white, roughness), glass(roughness), pane, mixture}) {
            const Swatch swatch(material);
            for (const float angle : {0.0F, 0.5F, 0.9F, 1.2F, 1.4F, 1.55F, 1.8F, 2.4F, 3.1F}) {
                EXPECT_LE(albedo(swatch.seen_from(tilted(angle))), 1 + 3e-4)
                    << "material " << index << ", roughness " << roughness << ", angle " << angle;
            }
            ++index;
        }
    }
}

struct Case {
    const char* name;
    Material material;
};

class EachMaterial : public testing::TestWithParam<Case> {};

TEST_P(EachMaterial, IsSampledByItsPdfFromBothSides) {
    const Swatch swatch(GetParam().material);
    for (const float angle : {0.3F, 1.35F, 2.0F, 2.7F}) {
        const Bsdf bsdf = swatch.seen_from(tilted(angle));
        const auto draw = [&](Random& random) -> std::optional<Vec3> {
            const BsdfSample bounce = sampled(bsdf, random);
            if (bounce.is_mirror || is_zero(bounce.weight)) return {};
            return bounce.direction;
        };
        EXPECT_TRUE(follows_on_sphere(draw, [&](Vec3 wi) { return bsdf.evaluate(wi).pdf; })) << angle;
    }
}

TEST_P(EachMaterial, WeighsASampleByItsValueOverItsPdf) {
    const Swatch swatch(GetParam().material);
    Random random;
    for (int i = 0; i < 10'000; ++i) {
        const Bsdf bsdf = swatch.seen_from(random.direction());
        const BsdfSample bounce = sampled(bsdf, random);
        if (bounce.is_mirror || is_zero(bounce.weight)) continue;
        const BsdfValue known = bsdf.evaluate(bounce.direction);
        ASSERT_LE(length(bounce.weight * known.pdf - known.value), 1e-4 * length(known.value));
    }
}

TEST_P(EachMaterial, IsReciprocal) {
    const Material& material = GetParam().material;
    const Swatch swatch(material);
    // Radiance over the square of the index is what a boundary conserves.
    const auto symmetric = [&](Vec3 wo, Vec3 wi) {
        const bool inside = wo.z < 0 && wi.z > 0 && !material.thin_walled;
        return swatch.seen_from(wo).evaluate(wi).value /
               (std::abs(wi.z) * (inside ? square(material.ior) : 1));
    };
    Random random;
    for (int i = 0; i < 10'000; ++i) {
        const Vec3 a = random.direction();
        const Vec3 b = random.direction();
        if (std::min(std::abs(a.z), std::abs(b.z)) < 0.01F) continue;
        const Color forward = symmetric(a, b);
        ASSERT_LE(length(forward - symmetric(b, a)), 1e-3 * length(forward) + 1e-5) << i;
    }
}

INSTANTIATE_TEST_SUITE_P(
    , EachMaterial,
    testing::Values(Case{"diffuse", lambertian(orange)}, Case{"smooth_plastic", plastic(orange, 0)},
                    Case{"rough_plastic", plastic(orange, 0.4F)}, Case{"polished_metal", metal(orange, 0.3F)},
                    Case{"rough_metal", metal(orange, 1)}, Case{"etched_glass", glass(0.4F)},
                    Case{"rough_diamond", glass(0.8F, 2.4F)},
                    Case{"thin_wall", {.base_color = orange, .transmission = 1, .thin_walled = true}},
                    Case{"mixture",
                         {.base_color = orange, .metallic = 0.3F, .specular = 0.6F, .transmission = 0.5F}}),
    [](const auto& tested) { return tested.param.name; });

} // namespace
} // namespace raystack::test
