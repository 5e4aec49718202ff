#include "renderer/render/on_device.h"

#include "find/warp.h"
#include "render/fireflies.h"
#include "render/gather.h"
#include "render/miss.h"

#include <gmock/gmock.h>

#include <cmath>

namespace raystack::test {

namespace {

using Source = LayerSpec::Source;
using Verdict = NearMiss::Verdict;

ON_EACH_DEVICE(Layers);
ON_EACH_DEVICE(Warps);
ON_EACH_DEVICE(Cures);

Layer gathered(Device& device, const Scene& scene, const LayerSpec& spec) {
    Gather gather(device, device.load(scene), spec);
    while (!gather.schedule().finished()) gather.step();
    return gather.layer();
}

Scene small_hall() {
    return small_scene(source_path("scenes/hall.rscene"));
}

Scene small_box() {
    return small_scene(source_path("scenes/box.rscene"));
}

std::vector<TracedRay> path_of(const Capture& capture, int sample) {
    std::vector<TracedRay> rays = build_ray_tree(capture, capture.tracks.at(sample)).rays;
    std::erase_if(rays, [](const TracedRay& ray) { return ray.kind == RayKind::Shadow; });
    return rays;
}

TEST_P(Layers, HoldWhatACaptureOfEachPixelShows) {
    const Scene scene = small_box();
    const Layer normals = gathered(device(), scene, {Source::Watched, "normal", 0, 2, 3});
    const Layer objects = gathered(device(), scene, layer_named("object-id"));
    const Layer lengths = gathered(device(), scene, layer_named("path-length"));
    EXPECT_EQ(normals.components, 3);
    for (int i = 0; i < 35; ++i) {
        const Pixel pixel{i * 17 % 53, i};
        const Capture capture = trace(scene, pixel);
        const std::vector<TracedRay> first = path_of(capture, 0);
        EXPECT_EQ(objects.text_at(pixel), first[0].object.value_or("not reached"));
        EXPECT_EQ(lengths.text_at(pixel), std::to_string(first.size()));

        const std::vector<TracedRay> fourth = path_of(capture, 3);
        const bool hits_twice = fourth.size() > 1 && fourth[1].t;
        ASSERT_EQ(normals.present[normals.index_of(pixel)] != 0, hits_twice);
        if (hits_twice) {
            EXPECT_EQ(vec(normals.values[normals.index_of(pixel)]), watched(fourth[1], "normal"));
        }
    }
}

TEST_P(Layers, TheHighWaterMarkIsTheFullestThatTheStackWas) {
    const Scene scene = small_hall();
    const Layer marks = gathered(device(), scene, layer_named("stack-high-water"));
    for (int i = 0; i < 35; ++i) {
        const Pixel pixel{i * 17 % 53, i};
        std::size_t fullest = 1;
        for (const TracedRay& ray : path_of(trace(scene, pixel), 0))
            fullest = std::max(fullest, ray.stack.size() + ray.pushed.size());
        EXPECT_EQ(marks.text_at(pixel), std::to_string(fullest));
    }
    EXPECT_TRUE(gathered(device(), small_box(), layer_named("stack-high-water")).empty());
}

TEST_P(Layers, ALoneTriangleCostsOneTest) {
    Scene scene = dark_stage();
    MeshData triangle = quad();
    triangle.triangles.resize(1);
    add_object(scene, triangle, lambertian(splat(1)));
    view_quad(scene);
    const Layer cost = gathered(device(), scene, layer_named("bvh-cost"));
    EXPECT_THAT(cost.values, testing::Each(Float3{1, 0, 0}));
}

TEST_P(Layers, VarianceIsThatOfTheCapturedSamples) {
    const Scene scene = small_box();
    const Layer variance =
        variance_layer(scene.settings, finished_render(device(), device().load(scene)).sums());
    const Pixel pixel{20, 30};
    std::vector<double> samples;
    for (const Track& track : trace(scene, pixel).tracks)
        samples.push_back(luminance(vec(sample_value(track))));
    double squares = 0; // over all pairs, which needs no mean
    for (const double a : samples)
        for (const double b : samples) squares += (a - b) * (a - b);
    const double expected = squares / (2.0 * 4 * 3);
    EXPECT_NEAR(variance.values[variance.index_of(pixel)][0], expected, 1e-4 * expected);
}

TEST_P(Warps, EachLaneIsItsPixelsOwnSample) {
    const Scene scene = small_box();
    const auto resident = device().load(scene);
    const Pixel pixel{29, 26};
    const Capture capture = replay_warp(device(), *resident, usual_launches(scene.settings, pixel), pixel, 2);
    ASSERT_EQ(capture.tracks.size(), 32U);
    const Capture own = trace(scene, pixel);
    const Warp warp(capture, own.tracks[2].thread, 2);
    for (int lane = 0; lane < Warp::lanes; ++lane) {
        const Track* track = warp.track(lane);
        ASSERT_NE(track, nullptr);
        EXPECT_EQ(track->pixel, (Pixel{24 + lane % 8, 24 + lane / 8}));
        const Capture alone = trace(scene, *track->pixel);
        EXPECT_EQ(track->thread,
                  alone.tracks[2].thread); // the hardware's, against the one that is worked out
        EXPECT_EQ(sample_value(*track), sample_value(alone.tracks[2]));
    }
}

TEST_P(Warps, LanesPartWhereSomeMiss) {
    Scene scene = dark_stage();
    scene.settings.depth = 1;
    add_object(scene, quad(), lambertian(splat(1)), {.translation = {1, 0, 0}});
    view_quad(scene);
    const Capture capture =
        replay_warp(device(), *device().load(scene), usual_launches(scene.settings, {}), {}, 0);
    const std::vector<Warp::Parting> partings = Warp(capture, {}, 0).partings(0);
    ASSERT_EQ(partings.size(), 1U);
    EXPECT_EQ(partings[0].lanes, 0xf0f0f0f0U); // the right half of each row
    EXPECT_EQ(partings[0].bounce, 1);
    EXPECT_EQ(partings[0].leave->name, "object");
}

/// Inside a glowing sphere of albedo 1/2, what each bounce finds is half of the last.
Scene glowing_room() {
    Scene scene = dark_stage();
    Material wall = lambertian(splat(0.5F));
    wall.emission = splat(8);
    wall.double_sided = true;
    add_object(scene, Shape::Sphere, wall);
    view_line(scene, {}, {0, 0, 1});
    scene.settings.depth = 4;
    return scene;
}

TEST_P(Cures, ClampingLimitsIndirectLightAloneAndIsAStep) {
    Scene scene = glowing_room();
    const std::vector<TracedRay> free = build_ray_tree(trace(scene), trace(scene).tracks[0]).rays;
    scene.settings.clamp = 0.01F;
    const Capture capture = trace(scene);
    EXPECT_EQ(capture.verified, true);
    for (const TracedRay& ray : build_ray_tree(capture, capture.tracks[0]).rays) {
        const Vec3 before = vec(free.at(ray.id).contribution);
        if (ray.depth <= 2 || before.x <= 0.01F) {
            EXPECT_EQ(vec(ray.contribution), before);
        } else {
            EXPECT_TRUE(is_near(vec(ray.contribution), splat(0.01F), 1e-8));
            EXPECT_EQ(watched(ray, "unclamped"), before);
        }
    }
    EXPECT_GT(free.back().depth, 2);
}

TEST_P(Cures, RegularisingRoughensOnlyWhatFollowsARoughBounce) {
    Scene scene = small_box();
    scene.settings.regularise = 0.3F;
    int roughened = 0;
    for (int i = 0; i < 35; ++i) {
        const Capture capture = trace(scene, {i * 17 % 53, i});
        for (int sample = 0; sample < 4; ++sample) {
            bool after_rough = false;
            for (const TracedRay& ray : path_of(capture, sample)) {
                const bool is_step = std::ranges::count(ray.values, "regularise", &WatchedValue::scope) > 0;
                if (ray.t && ray.end != "depth") {
                    EXPECT_EQ(is_step, after_rough && watched(ray, "roughness").x < 0.3F);
                }
                roughened += is_step ? 1 : 0;
                for (const WatchedValue& value : ray.values)
                    if (value.site.name == "lobe")
                        after_rough |=
                            !to_text(value).starts_with("mirror") && !to_text(value).starts_with("clear");
            }
        }
    }
    EXPECT_GT(roughened, 0);
}

TEST_P(Cures, ClampingEndsTheFirefliesOfACaustic) {
    Scene scene = dark_stage();
    scene.settings = {.width = 32, .height = 32, .spp = 64};
    scene.environment = {.color = splat(0.2F)};
    add_object(scene, Shape::Plane, lambertian(splat(0.5F)), {.scale = splat(9)});
    add_object(scene, Shape::Plane, metal(splat(1), 0),
               {.translation = {0, 0, -2}, .rotation = {90, 0, 0}, .scale = splat(9)});
    add_object(scene, Shape::Sphere, emitter(splat(300)), {.translation = {0, 2, -1}, .scale = splat(0.06F)});
    view(scene, {.fov = 15}, {0, 3, 1}, {0, 0, 0});
    const auto bright_outliers = [&] {
        const auto resident = device().load(scene);
        std::vector<Outlier> outliers =
            explained_outliers(device(), *resident, finished_render(device(), resident).sums());
        std::erase_if(outliers, [](const Outlier& outlier) { return !outlier.bright; });
        return outliers;
    };
    const std::vector<Outlier> fireflies = bright_outliers();
    ASSERT_FALSE(fireflies.empty());
    // The lamp in the mirror, times the floor's albedo, over the chance of surviving the roulette.
    EXPECT_NEAR(fireflies[0].luminance, 150 / std::sqrt(1.5 * 0.5), 1);
    EXPECT_EQ(fireflies[0].culprit->site.name, "emission");
    EXPECT_EQ(fireflies[0].culprit->depth, 3);
    scene.settings.clamp = 0.3F;
    EXPECT_TRUE(bright_outliers().empty());
}

NearMiss missed(const Scene& scene, const MissedRay& ray) {
    return nearest_miss(scene, *shared_device(DeviceChoice::Cpu).load(scene), ray, 0);
}

TEST(Misses, GiveTheNumberThatDecides) {
    Scene scene = dark_stage();
    add_object(scene, quad(), lambertian(splat(1)));
    const NearMiss beside = missed(scene, {{1.25F, 0, 3}, {0, 0, -1}});
    EXPECT_EQ(beside.verdict, Verdict::Beside);
    EXPECT_EQ(beside.gap, 0.25F);
    EXPECT_EQ(beside.t, 3);
    EXPECT_EQ(beside.point, (Float3{1, 0, 0}));
    EXPECT_EQ(*std::ranges::min_element(*beside.barycentrics), -0.125F); // the triangle is 2 high

    EXPECT_EQ(missed(scene, {{0.5F, 0, 3}, {0, 0, 1}}).verdict, Verdict::Behind);
    EXPECT_EQ(missed(scene, {{0.5F, 0, 3}, {0, 0, -1}, 2.5F}).verdict, Verdict::TooFar);
    EXPECT_EQ(missed(scene, {{0.5F, 0, 3}, {0, 0, -1}, 9, 2.0F}).verdict, Verdict::Hidden);
    EXPECT_EQ(missed(scene, {{0.5F, 0, 3}, {0, 0, -1}, 9, 3.0F}).verdict, Verdict::Hit);
    EXPECT_EQ(missed(scene, {{0.5F, 0, 3}, {0, 0, -1}}).verdict, Verdict::Overlooked);

    scene.materials[0].alpha_mode = AlphaMode::Blend;
    scene.materials[0].alpha = 0.25F;
    const NearMiss through = missed(scene, {{0.5F, 0, 3}, {0, 0, -1}});
    EXPECT_EQ(through.verdict, Verdict::Transparent);
    EXPECT_EQ(through.alpha, 0.25F);

    scene.nodes[0].visible = false;
    EXPECT_EQ(missed(scene, {{0.5F, 0, 3}, {0, 0, -1}}).verdict, Verdict::Absent);
}

TEST(Misses, ASphereIsMeasuredInTheWorld) {
    Scene scene = dark_stage();
    add_object(scene, Shape::Sphere, lambertian(splat(1)), {.translation = {1, 0, 0}, .scale = splat(2)});
    const NearMiss beside = missed(scene, {{1, 2.5F, 7}, {0, 0, -1}});
    EXPECT_EQ(beside.verdict, Verdict::Beside);
    EXPECT_FLOAT_EQ(beside.gap, 0.5F);
    EXPECT_FLOAT_EQ(missed(scene, {{1, 0, 7}, {0, 0, -1}, 4}).t, 5);
}

} // namespace

} // namespace raystack::test
