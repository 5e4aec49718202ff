#include "edit/additions.h"
#include "edit/items.h"
#include "edit/shown_scene.h"
#include "scene/validate.h"

#include <gtest/gtest.h>

namespace raystack {
namespace {

/// The starter scene, and two glowing spheres that share a material.
class Shown : public testing::Test {
protected:
    Shown() {
        add_shape(scene, Shape::Sphere, {});
        scene.materials.back().emission = {1, 1, 1};
        scene.nodes.push_back(scene.nodes.back());
        scene.nodes.back().id = "twin";
    }

    void show(const Focus& focus) {
        shown = *shown_scene(std::make_shared<const Scene>(scene), focus);
        validate(shown);
        ASSERT_EQ(shown.nodes.size(), scene.nodes.size());
    }
    const Node& node(const Id& id) const { return item_with(shown.nodes, id); }

    Scene scene = starter_scene();
    Scene shown;
};

TEST_F(Shown, IsTheSceneItselfWhenNothingIsLeftOut) {
    const auto shared = std::make_shared<const Scene>(scene);
    EXPECT_EQ(shown_scene(shared, {}), shared);
}

TEST_F(Shown, IsolatesGeometryAndKeepsTheLight) {
    item_with(scene.nodes, "box").parent = "floor";
    show({.isolated = {"box"}});
    EXPECT_EQ(node("floor").mesh, "");
    EXPECT_EQ(node("box").mesh, "box");
    EXPECT_EQ(node("twin").mesh, "sphere");
    EXPECT_TRUE(node("point-light").light);

    scene.textures = {{.id = "dial"}};
    scene.materials.back().emission_texture = "dial";
    show({.isolated = {"box"}});
    EXPECT_FALSE(node("twin").visible);
    EXPECT_EQ(node("twin").mesh, "sphere");
}

TEST_F(Shown, PutsOutEveryLightButTheSolo) {
    show({.solo = {"twin"}});
    for (const Node& any : shown.nodes)
        EXPECT_EQ(any.visible && gives_light(shown, any), any.id == "twin") << any.id;
    EXPECT_EQ(node("sphere").mesh, "sphere");
    EXPECT_EQ(shown.environment.strength, 0);
}

TEST_F(Shown, HasMagentaForWhatIsMissing) {
    scene.meshes[1] = {.id = "box", .file = "/gone.glb"};
    scene.textures = {{.id = "tiles", .file = "/gone.png"}};
    scene.materials[0].base_color_texture = "tiles";
    show({});
    EXPECT_EQ(shown.meshes[1].asset->data.triangles.size(), 12U);
    for (const char* id : {"box", "floor"})
        EXPECT_EQ(item_with(shown.materials, node(id).materials.at(0)).base_color, (Color{1, 0, 1}));
}

} // namespace
} // namespace raystack
