#include "fixture.h"

#include "format/scene_file.h"
#include "scene/shapes.h"
#include "support/error.h"

#include <algorithm>

namespace raystack::test {
namespace {

namespace fs = std::filesystem;

/// Removes the assets, whose addresses differ between loads, and returns their hashes.
std::vector<std::string> take_hashes(Scene& scene) {
    std::vector<std::string> hashes;
    const auto take = [&](auto& items) {
        for (auto& item : items) {
            hashes.push_back(item.asset ? item.asset->hash : "");
            item.asset = nullptr;
        }
    };
    take(scene.meshes);
    take(scene.textures);
    return hashes;
}

std::size_t triangles_in(const Scene& scene) {
    std::size_t count = 0;
    for (const Node& node : scene.nodes)
        if (!node.mesh.empty())
            count += std::ranges::find(scene.meshes, node.mesh, &Mesh::id)->asset->data.triangles.size();
    return count;
}

class OpenScene : public ImportTest {
protected:
    void save_and_open(const Scene& scene) {
        write_scene_file(folder / "saved.rscene", scene);
        opened = open_scene(folder / "saved.rscene");
    }

    void expect_to_survive_saving(Scene imported) {
        save_and_open(imported);
        EXPECT_EQ(take_hashes(opened.scene), take_hashes(imported));
        EXPECT_TRUE(opened.scene == imported);
    }
};

TEST_F(OpenScene, AnImportedModelIsTheSameAfterSaving) {
    folder.write("models/m.mtl", "newmtl A\nKd 0.1 0.2 0.3\nmap_Kd ../a.png\nmap_d gone.png\n");
    folder.write("a.png", image_of_width(2));
    expect_to_survive_saving(
        open("models/two.obj",
             "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl A\no One\nf 1 2 3\no Two\nf 3 2 1\n"));
    EXPECT_EQ(opened.inventory.meshes, 2);
    EXPECT_EQ(warnings_about("gone.png"), 1);
}

TEST_F(OpenScene, LoadsShapesAndTheEnvironment) {
    save_and_open(
        {.environment = {.type = EnvironmentType::Image, .file = folder.write("sky.pfm", image_of_width(4))},
         .meshes = {{.id = "ring", .shape = Shape::Torus, .segments = 8},
                    {.id = "ball", .shape = Shape::Sphere}}});
    EXPECT_EQ(opened.scene.meshes[0].asset->hash, tessellate(Shape::Torus, 8)->hash);
    EXPECT_FALSE(opened.scene.meshes[1].asset);
    EXPECT_EQ(opened.scene.environment.asset->data.width, 4);
    EXPECT_TRUE(opened.warnings.empty());
}

TEST_F(OpenScene, AnImageThatCannotBeLoadedIsAWarningAndKeepsItsPath) {
    folder.write("Maps/wood.png", image_of_width(1));
    const Scene scene{.environment = {.type = EnvironmentType::Image, .file = folder / "sky.exr"},
                      .textures = {{.id = "bad", .file = folder.write("bad.png", "not an image")},
                                   {.id = "embedded", .file = folder / "gone.glb", .index = 0},
                                   {.id = "miscased", .file = folder / "maps/WOOD.png"}}};
    save_and_open(scene);
    for (const char* name : {"sky.exr", "bad.png", "gone.glb"}) EXPECT_EQ(warnings_about(name), 1) << name;
    EXPECT_EQ(opened.scene.environment, scene.environment);
    EXPECT_EQ(texture("bad"), scene.textures[0]);
    EXPECT_TRUE(texture("miscased").asset);
}

TEST_F(OpenScene, AMissingMeshNamesTheSceneAndTheFile) {
    try {
        save_and_open({.meshes = {{.id = "pot", .file = folder / "gone.obj"}}});
        ADD_FAILURE() << "it opened";
    } catch (const InputError& error) {
        EXPECT_EQ(error.file(), folder / "saved.rscene");
        EXPECT_NE(error.cause().find("gone.obj"), std::string::npos);
    }
}

TEST_F(OpenScene, PublicModelsHaveTheirPublishedTrianglesAndEveryTexture) {
    SKIP_WITHOUT(public_path("models"));
    for (const auto& [name, triangles] :
         std::initializer_list<std::pair<const char*, std::size_t>>{{"WaterBottle/WaterBottle.gltf", 4510},
                                                                    {"Suzanne/Suzanne.gltf", 3936},
                                                                    {"NormalTangentTest.glb", 7774},
                                                                    {"TextureSettingsTest.glb", 72},
                                                                    {"TextureCoordinateTest.gltf", 10},
                                                                    {"SimpleSparseAccessor.gltf", 12}}) {
        SCOPED_TRACE(name);
        const Scene scene = open_scene(public_path("models") / name).scene;
        EXPECT_EQ(triangles_in(scene), triangles);
        for (const Texture& texture : scene.textures) EXPECT_TRUE(texture.asset);
        expect_to_survive_saving(scene);
    }
}

TEST_F(OpenScene, AssimpsTestModelsAreTheSameAfterSaving) {
    const fs::path root = "/usr/share/assimp/models";
    SKIP_WITHOUT(root);
    for (const char* name :
         {"Collada/duck.dae", "Collada/lights.dae", "Collada/teapot_instancenodes.DAE",
          "FBX/cubes_with_mirroring_and_pivot.fbx", "FBX/embedded_ascii/box.FBX", "OBJ/spider.obj",
          "PLY/cube_uv.ply", "STL/triangle_with_two_solids.stl", "glTF2/draco/2CylinderEngine.gltf"}) {
        SCOPED_TRACE(name);
        expect_to_survive_saving(open_scene(root / name).scene);
    }
}

} // namespace
} // namespace raystack::test
