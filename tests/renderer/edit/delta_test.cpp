#include "edit/additions.h"
#include "edit/assets.h"
#include "edit/delta.h"
#include "edit/items.h"
#include "scene/shapes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace raystack {
namespace {

SceneDelta delta_of(const Scene& before, const std::function<void(Scene&)>& change) {
    Scene after = before;
    change(after);
    return difference(before, after);
}

TEST(Delta, LeadsFromAnyListToAnyOtherAndBack) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the test must repeat
    const auto random_scene = [&] {
        Scene scene;
        for (int id = 0; id < 12; ++id)
            if (random() % 4 != 0)
                scene.nodes.push_back({.id = std::to_string(id), .visible = random() % 4 != 0});
        if (random() % 3 == 0) std::ranges::shuffle(scene.nodes, random);
        return scene;
    };
    for (int round = 0; round < 500; ++round) {
        const Scene before = random_scene();
        const Scene after = random_scene();
        const SceneDelta delta = difference(before, after);
        ASSERT_EQ(applied(before, delta), after);
        ASSERT_EQ(applied(after, reversed(delta)), before);
    }
}

TEST(Delta, HoldsOnlyWhatChanged) {
    Scene scene;
    for (int id = 0; id < 1000; ++id) scene.nodes.push_back({.id = std::to_string(id)});
    const SceneDelta delta = delta_of(scene, [](Scene& edited) {
        edited.nodes[500].transform.translation.x = -0.0F;
        edited.nodes.erase(edited.nodes.begin() + 3);
        edited.nodes.push_back({.id = "new"});
    });
    EXPECT_EQ(delta.nodes.before.size(), 2U);
    EXPECT_EQ(delta.nodes.after.size(), 2U);
    EXPECT_FALSE(delta.nodes.in_place());
    EXPECT_TRUE(delta_of(scene, [](Scene&) {}).empty());
}

TEST(Delta, KeepsTheFilmForDisplayParametersAlone) {
    const Scene scene = starter_scene();
    EXPECT_FALSE(delta_of(scene, [](Scene& edited) {
                     edited.settings.exposure = 2;
                     edited.settings.tone_map = ToneMap::None;
                     edited.nodes[0].name = "ground";
                     edited.materials[0].name = "grey";
                 }).changes_film());
    EXPECT_TRUE(delta_of(scene, [](Scene& edited) { edited.settings.seed = 1; }).changes_film());
    EXPECT_TRUE(delta_of(scene, [](Scene& edited) { edited.nodes[0].transform.scale.x = 2; }).changes_film());
    EXPECT_TRUE(delta_of(scene, [](Scene& edited) { edited.nodes[2].light->intensity = 2; }).changes_film());
    EXPECT_TRUE(delta_of(scene, [](Scene& edited) { edited.meshes[0].asset.reset(); }).changes_film());
}

TEST(Delta, RefusesWhatCouldNotBeSaved) {
    const Scene scene = starter_scene();
    const std::vector<std::function<void(Scene&)>> mistakes = {
        [](Scene& edited) { edited.nodes[0].transform.scale.x = infinite(); },
        [](Scene& edited) { edited.nodes[3].camera->fov = 180; },
        [](Scene& edited) { edited.materials[0].roughness = 2; },
        [](Scene& edited) { edited.meshes[0].shape = Shape::File; },
        [](Scene& edited) { edited.settings.spp = 0; }};
    for (const auto& mistake : mistakes) EXPECT_THROW(require_in_range(delta_of(scene, mistake)), InputError);
    EXPECT_NO_THROW(require_in_range(difference({}, scene)));
}

TEST(Assets, FollowTheirSources) {
    Scene before = starter_scene();
    const TextureAsset image = share(TextureData{1, 1, TexelFormat::Byte, false, {1, 2, 3, 4}});
    before.textures = {{.id = "moved", .file = "/a.png", .asset = image},
                       {.id = "tiled", .file = "/a.png", .asset = image}};
    Scene after = before;
    after.textures[0].file = "/b.png";
    after.textures[1].scale = {2, 2};
    after.meshes[0].shape = Shape::Torus;
    after.meshes[1] = {.id = "box", .shape = Shape::Knot, .segments = 2048, .asset = before.meshes[1].asset};
    retire_stale_assets(before, after);

    EXPECT_EQ(after.textures[0].asset, nullptr);
    EXPECT_EQ(after.textures[1].asset, image);
    EXPECT_EQ(after.meshes[0].asset->hash, tessellate(Shape::Torus, 64)->hash);
    EXPECT_EQ(after.meshes[1].asset, nullptr) << "slow to make, so it is left to the loader";
}

} // namespace

} // namespace raystack
