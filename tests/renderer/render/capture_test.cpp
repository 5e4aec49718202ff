#include "renderer/render/on_device.h"

#include "support/error.h"
#include "support/file.h"

#include <cmath>
#include <set>
#include <sstream>

namespace raystack::test {
namespace {

ON_EACH_DEVICE(Captures);
ON_EACH_DEVICE(Scans);

Scene bundled(const std::string& name, Integrator integrator) {
    Scene scene = small_scene(source_path("scenes/" + name + ".rscene"));
    scene.settings.integrator = integrator;
    return scene;
}

/// On the glass ball of the box.
constexpr Pixel on_glass = {30, 27};

std::string line_at(const Site& site) {
    std::istringstream text(read_file(source_path(site.file)));
    std::string line;
    for (int number = 0; number < site.line; ++number) std::getline(text, line);
    return line;
}

TEST_P(Captures, ContributionsAddUpToSamplesAndSamplesToThePixel) {
    for (const Integrator integrator : both_integrators) {
        for (const char* name : {"box", "hall", "materials"}) {
            const Scene scene = bundled(name, integrator);
            const auto resident = device().load(scene);
            const Image image = render(scene);
            for (int i = 0; i < 35; ++i) {
                const Pixel pixel = {i * 17 % 53, i};
                const Capture capture = trace_pixel(device(), *resident, {pixel});
                ASSERT_EQ(capture.tracks.size(), 4U);
                Color mean{};
                for (const Track& track : capture.tracks) {
                    Color sum{};
                    for (const TracedRay& ray : build_ray_tree(capture, track).rays)
                        sum += vec(ray.contribution);
                    ASSERT_TRUE(is_near(sum, vec(sample_value(track)), 1e-5 * length(sum)));
                    mean += vec(sample_value(track)) * 0.25F;
                }
                ASSERT_TRUE(is_near(mean, vec(*capture.value), 1e-6 * length(mean)));
                ASSERT_TRUE(is_near(vec(*capture.value), image.at(pixel.x, pixel.y), 0));
                ASSERT_EQ(capture.verified, true);
            }
        }
    }
}

TEST_P(Captures, HoldEveryValueWithTheLineThatRecordedIt) {
    const std::set<std::string> by_intersect = {"object", "triangle", "t"};
    const std::set<std::string> by_occluded = {"t_max", "occluded", "blocker"};
    for (const Integrator integrator : both_integrators) {
        Scene scene = bundled("box", integrator);
        scene.settings.spp = 128;
        add_light(scene, {}, {0, 3, 0}, {}); // above the ceiling, which blocks it
        const Capture capture = trace(scene, on_glass);
        std::set<std::string> names;
        std::set<std::tuple<std::string, int, std::string>> claims;
        for (const Track& track : capture.tracks) {
            const std::vector<TracedRay> rays = build_ray_tree(capture, track).rays;
            for (const TracedRay& ray : rays) {
                const bool shadow = ray.kind == RayKind::Shadow;
                const auto leads_on = [&](const TracedRay& other) {
                    return other.parent == ray.id && other.kind != RayKind::Shadow;
                };
                ASSERT_EQ(ray.end.has_value(), !shadow && std::ranges::none_of(rays, leads_on));
                ASSERT_EQ(ray.object.has_value(), ray.t.has_value());
                ASSERT_TRUE(ray.throughput.has_value());
                claims.emplace(ray.site.file, ray.site.line, shadow ? "occluded(" : "intersect(");
                for (const WatchedValue& value : ray.values) {
                    const auto& [name, file, line] = value.site;
                    names.insert(name);
                    claims.emplace(file, line,
                                   by_intersect.contains(name)  ? "intersect("
                                   : by_occluded.contains(name) ? "occluded("
                                                                : name);
                }
            }
        }
        for (const auto& [file, line, text] : claims)
            EXPECT_NE(line_at({"", file, line}).find(text), std::string::npos)
                << text << " " << file << ":" << line;

        std::string wanted =
            "object triangle t position normal geometric_normal uv material base_color metallic "
            "roughness specular transmission ior emission u_pixel u_point fresnel bsdf.value "
            "light light.pdf occluded blocker throughput ";
        wanted += integrator == Integrator::Path
                      ? "u_light u_lobe u_direction u_roulette lobe bsdf.pdf mis_weight"
                      : "u_facet reflection.weight refraction.weight";
        std::istringstream words(wanted);
        for (std::string name; words >> name;) EXPECT_TRUE(names.contains(name)) << name;
    }
}

TEST_P(Captures, NameTheNearestBlockerAndTheLight) {
    Scene scene = dark_stage();
    add_object(scene, quad(), lambertian(splat(1))).name = "wall";
    for (const int z : {5, 3, 2, 4})
        add_object(scene, quad(), {}, {.translation = vec(0, 0, z)}).name = "pane " + std::to_string(z);
    add_light(scene, {}, {0, 0, 9}, {}).name = "bulb";
    view_line(scene, {0.5F, 0, 1}, {});
    const Capture capture = trace(scene);
    const std::vector<TracedRay> rays = build_ray_tree(capture, capture.tracks.at(0)).rays;
    EXPECT_EQ(rays.at(0).object, "wall");
    const TracedRay& shadow = rays.at(1);
    EXPECT_EQ(shadow.kind, RayKind::Shadow);
    EXPECT_EQ(shadow.object, "pane 2");
    EXPECT_NEAR(shadow.t.value_or(0), 2, 1e-4);
    EXPECT_TRUE(
        std::ranges::any_of(shadow.values, [](const WatchedValue& v) { return to_text(v) == "bulb"; }));
}

TEST_P(Captures, GiveTheThreadsOfTheRealLaunches) {
    const auto scene = device().load(bundled("box", Integrator::Path));
    const auto expect_threads = [&](std::uint64_t launch_size, Extent grid, auto block_of_sample) {
        Render film = finished_render(device(), scene, {{16, 8}, launch_size});
        const Capture capture = replay_pixel(device(), *scene, film.launches_of(on_glass, 4), {on_glass},
                                             film.develop().image.at(on_glass.x, on_glass.y));
        EXPECT_EQ(capture.verified, true);
        ASSERT_EQ(capture.tracks.size(), 4U);
        for (U32 sample = 0; sample < 4; ++sample) {
            const ThreadId& id = capture.tracks[sample].thread;
            EXPECT_EQ(capture.launches.at(id.launch), (LaunchShape{grid, {16, 8, 1}}));
            EXPECT_EQ(id.launch, sample / grid[2]);
            EXPECT_EQ(coordinates(id.block, grid), block_of_sample(sample));
            EXPECT_EQ(id.thread, 3U * 16 + 14);
            EXPECT_EQ(id.warp(), 1U);
            EXPECT_EQ(id.lane(), 30U);
        }
    };
    constexpr std::uint64_t block_row = 4ULL * 128;
    expect_threads(10 * block_row, {4, 5, 2}, [](U32 sample) { return Extent{1, 3, sample % 2}; });
    expect_threads(2 * block_row, {4, 2, 1}, [](U32) { return Extent{1, 1, 0}; });
}

TEST_P(Captures, AreNotVerifiedWhenFilmAndReplayDiffer) {
    Scene scene = bundled("box", Integrator::Path);
    const auto resident = device().load(scene);
    const Pixel pixel = {26, 10};
    Render film = finished_render(device(), resident);
    const std::vector<Launch> launches = film.launches_of(pixel, 4);
    const Color shown = film.develop().image.at(pixel.x, pixel.y);
    EXPECT_EQ(replay_pixel(device(), *resident, launches, {pixel}, shown).verified, true);

    const Color one_ulp_off = {shown.x, shown.y, std::nextafter(shown.z, 9.0F)};
    EXPECT_EQ(replay_pixel(device(), *resident, launches, {pixel}, one_ulp_off).verified, false);
    ++scene.settings.seed;
    EXPECT_EQ(replay_pixel(device(), *device().load(scene), launches, {pixel}, shown).verified, false);
}

/// A pixel between two mirrors, each sample of which records thousands of events.
Scene between_mirrors() {
    Scene scene = dark_stage();
    scene.settings.depth = 200;
    Material glowing = metal(splat(1), 0);
    glowing.emission = splat(1);
    add_object(scene, quad(), glowing);
    add_object(scene, quad(), glowing, {.translation = {0, 0, 2}});
    view_quad(scene);
    return scene;
}

TEST_P(Captures, RetryABufferThatWasTooSmall) {
    const Capture capture = trace(between_mirrors(), {3, 3});
    EXPECT_EQ(capture.dropped, 0U);
    ASSERT_EQ(capture.tracks.size(), 16U);
    for (const Track& track : capture.tracks) EXPECT_EQ(build_ray_tree(capture, track).rays.size(), 200U);
}

TEST_P(Captures, CountWhatACappedBufferDropsAndKeepEverySummary) {
    const Capture whole = trace(between_mirrors(), {3, 3});
    const Capture capped =
        trace_pixel(device(), *device().load(between_mirrors()), {.pixel = {3, 3}, .detail_limit = 500});
    const auto events_in = [](const Capture& capture) {
        std::uint64_t count = 0;
        for (const Track& track : capture.tracks) count += track.events.size();
        return count;
    };
    EXPECT_LT(events_in(capped), 1000U);
    EXPECT_EQ(events_in(capped) + capped.dropped, events_in(whole));
    EXPECT_EQ(capped.verified, true);
    ASSERT_EQ(capped.tracks.size(), 16U);
    for (const Track& track : capped.tracks) EXPECT_EQ(sample_value(track), (Float3{100, 100, 100}));
}

TEST_P(Captures, KeepDetailOnlyForTheSamplesAskedFor) {
    const auto scene = device().load(bundled("box", Integrator::Path));
    const Capture capture = trace_pixel(device(), *scene, {on_glass, 1, 2});
    std::vector<bool> detailed;
    detailed.reserve(capture.tracks.size());
    for (const Track& track : capture.tracks) detailed.push_back(has_detail(track));
    EXPECT_EQ(detailed, (std::vector{false, true, true, false}));
    EXPECT_EQ(capture.value, trace_pixel(device(), *scene, {on_glass}).value);
    EXPECT_THROW(trace_pixel(device(), *scene, {{53, 0}}), InputError);
    EXPECT_THROW(trace_pixel(device(), *scene, {{0, -1}}), InputError);
}

std::size_t slots_needed(const Capture& capture) {
    std::size_t most = 0;
    for (const Track& track : capture.tracks) {
        for (const TracedRay& ray : build_ray_tree(capture, track).rays)
            most = std::max(most, ray.stack.size() + ray.pushed.size());
    }
    return most;
}

TEST_P(Scans, FindOverflowAtExactlyThePixelsThatNeedMoreSlots) {
    Scene scene = bundled("hall", Integrator::Whitted);
    scene.settings.spp = 2;
    scene.settings.depth = 16;
    scene.settings.stack = 64;
    const auto roomy = device().load(scene);
    const Image whole = render(scene);
    scene.settings.stack = 3;
    const auto cramped = device().load(scene);
    const Developed film = finished_render(device(), cramped).develop();

    std::vector<Pixel> needy;
    for (int y = 0; y < whole.height; ++y) {
        for (int x = 0; x < whole.width; ++x) {
            const bool overflows = slots_needed(trace_pixel(device(), *roomy, {{x, y}})) > 3;
            if (overflows) needy.push_back({x, y});
            const Color lost = whole.at(x, y) - film.image.at(x, y);
            ASSERT_TRUE(overflows ? max_component(-lost) <= 1e-6 : is_zero(lost)) << x << "," << y;
        }
    }
    ASSERT_GT(needy.size(), 20U);
    EXPECT_EQ(film.flagged, needy.size());

    const std::vector<Finding> findings = finished_scan(device(), cramped);
    ASSERT_EQ(findings.size(), 1U);
    EXPECT_EQ(findings[0].kind, FindingKind::StackOverflow);
    EXPECT_EQ(findings[0].pixels, needy);
    EXPECT_NE(line_at(findings[0].site).find("push("), std::string::npos);
    EXPECT_EQ(findings_of(trace_pixel(device(), *cramped, {*findings[0].pixel})).at(0).site,
              findings[0].site);
}

TEST_P(Scans, CountEverySampleWhenTheFindingsOutgrowTheBuffer) {
    Scene scene = dark_stage(Integrator::Whitted);
    scene.settings = {.width = 64, .height = 64, .spp = 20, .stack = 1, .integrator = Integrator::Whitted};
    add_object(scene, quad(), glass(0), {.scale = splat(2)});
    view_quad(scene);
    const std::vector<Finding> findings = finished_scan(device(), device().load(scene), {{}, 1 << 20});
    ASSERT_EQ(findings.size(), 1U);
    EXPECT_EQ(findings[0].count, 64U * 64 * 20);
}

TEST_P(Scans, OfTheBundledScenesAreClean) {
    const auto files = files_in(source_path("scenes"), {".rscene"});
    ASSERT_GE(files.size(), 4U);
    for (const auto& file : files) {
        Scene scene = small_scene(file);
        scene.settings.spp = 16;
        std::shared_ptr<const ResidentScene> resident;
        for (const Integrator integrator : both_integrators) {
            scene.settings.integrator = integrator;
            resident = device().load(scene);
            for (const Finding& finding : finished_scan(device(), resident))
                ADD_FAILURE() << file << ": " << finding.message;
        }
    }
}

} // namespace
} // namespace raystack::test
