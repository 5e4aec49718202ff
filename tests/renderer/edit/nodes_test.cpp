#include "edit/additions.h"
#include "edit/fragment.h"
#include "edit/items.h"
#include "edit/nodes.h"
#include "edit/scene_index.h"
#include "scene/validate.h"

#include <glm/gtc/matrix_transform.hpp>
#include <gmock/gmock.h>

namespace raystack {
namespace {

using Ids = std::vector<Id>;
using testing::ElementsAre;

/// The starter scene, with the box hanging from a turned and unevenly scaled arm, and the lamp from the box.
class Nodes : public testing::Test {
protected:
    Nodes() {
        scene.nodes.push_back({.id = "arm", .transform = {{1, 2, 3}, {20, 30, 40}, {1, 2, -3}}});
        node("box").parent = "arm";
        node("point-light").parent = "box";
    }

    Node& node(const Id& id) { return item_with(scene.nodes, id); }

    static glm::dmat4 world_of(const Scene& within, const Id& id) {
        const SceneIndex index(within);
        return index.placement(index.find(id).value()).to_world;
    }

    static void expect_near(const glm::dmat4& a, const glm::dmat4& b) {
        for (int column = 0; column < 4; ++column) EXPECT_LT(glm::distance(a[column], b[column]), 2e-5);
    }

    void TearDown() override { validate(scene); }

    Scene scene = starter_scene();
};

TEST(FreeWords, AreNumberedAsInBlender) {
    FreeWords words;
    words.reserve("ball.002");
    Ids taken;
    for (const char* wanted : {"ball", "ball", "ball.001", "v1.5", "v1.5", ".001", ".001"})
        taken.push_back(words.take(wanted));
    EXPECT_THAT(taken, ElementsAre("ball", "ball.001", "ball.003", "v1.5", "v1.5.001", ".001", ".001.001"));
}

TEST_F(Nodes, GoWithTheirDescendantsAndTheirOwnMeshes) {
    scene.settings.camera = "camera";
    remove_nodes(scene, Ids{"arm", "camera"});
    ASSERT_EQ(scene.nodes.size(), 1U);
    ASSERT_EQ(scene.meshes.size(), 1U);
    EXPECT_EQ(scene.meshes[0].id, "floor");
    EXPECT_EQ(scene.materials.size(), 2U);
    remove_unused(scene);
    EXPECT_EQ(scene.materials.size(), 1U);
}

TEST_F(Nodes, AreDuplicatedAsInstancesWithTheirChildren) {
    EXPECT_THAT(duplicate_nodes(scene, Ids{"point-light", "box"}), ElementsAre("box.001"));
    EXPECT_EQ(node("box.001").parent, "arm");
    EXPECT_EQ(node("box.001").mesh, node("box").mesh);
    EXPECT_EQ(node("point-light.001").parent, "box.001");
    EXPECT_EQ(scene.meshes.size(), 2U);
}

TEST_F(Nodes, StayInPlaceUnderANewParent) {
    const Scene before = scene;
    reparent_nodes(scene, Ids{"camera", "floor"}, "box");
    reparent_nodes(scene, Ids{"point-light"}, "");
    EXPECT_EQ(node("camera").parent, "box");
    EXPECT_EQ(node("point-light").parent, "");
    for (const Node& any : scene.nodes) expect_near(world_of(scene, any.id), world_of(before, any.id));
}

TEST_F(Nodes, RefuseACycleOrAFlatParent) {
    EXPECT_THROW(reparent_nodes(scene, Ids{"arm"}, "point-light"), InputError);
    node("arm").transform.scale.y = 0;
    EXPECT_THROW(reparent_nodes(scene, Ids{"floor"}, "arm"), InputError);
}

TEST(TransformFor, LeavesNoRoundingInWhatDidNotChange) {
    const glm::dmat4 identity(1);
    const Transform present{{1, 0, 0}, {0, 0, 370}, {0.3F, 0.7F, 1.1F}};
    const glm::dmat4 moved = glm::translate(identity, {0, 0.5, 0}) * to_matrix(present);
    EXPECT_EQ(transform_for(moved, identity, present),
              (Transform{{1, 0.5, 0}, present.rotation, present.scale}));
    const glm::dmat4 turned = glm::rotate(identity, glm::radians(90.0), {0, 0, 1}) * to_matrix(present);
    EXPECT_EQ(transform_for(turned, identity, present), (Transform{{0, 1, 0}, {0, 0, 100}, present.scale}));
}

TEST_F(Nodes, ArePastedWhereTheyStoodSharingWhatIsThere) {
    const Scene fragment = extract_nodes(scene, Ids{"box"});
    validate(fragment);
    EXPECT_EQ(fragment.materials.size(), 1U);
    EXPECT_THAT(merge_scene(scene, fragment), ElementsAre("box.001"));
    expect_near(world_of(scene, "point-light.001"), world_of(scene, "point-light"));
    EXPECT_EQ(scene.meshes.size(), 2U);
    EXPECT_EQ(scene.materials.size(), 2U);
}

TEST_F(Nodes, BringTheirOwnMaterialsAndTexturesWhereIdsClash) {
    scene.textures = {{.id = "wood", .file = "/oak.png"}};
    scene.materials[1].base_color_texture = "wood";
    Scene fragment = extract_nodes(scene, Ids{"box"});
    fragment.textures[0].file = "/pine.png";
    merge_scene(scene, fragment);
    const Material& pasted = item_with(scene.materials, node("box.001").materials.at(0));
    EXPECT_EQ(item_with(scene.textures, pasted.base_color_texture).file, "/pine.png");
    EXPECT_EQ(scene.materials[1].base_color_texture, "wood");
}

} // namespace
} // namespace raystack
