#include "format/scene_file.h"
#include "format/scene_text.h"
#include "scene/parameters.h"
#include "support/error.h"
#include "support/file.h"
#include "support/places.h"

namespace raystack {
namespace {

namespace fs = std::filesystem;

fs::path fixture() {
    return fs::canonical(test::source_path("tests/renderer/format/fixtures/version-1.rscene"));
}

// Scenes that users have saved depend on these values. The format leaves defaults out, so they are spelled
// out here: a default that changes needs a new format version, whose reader still gives these to version 1.
// clang-format off
TEST(Version1, KeepsItsDefaults) {
    const Scene empty = parse_scene(R"({"format": "raystack-scene", "version": 1})", "empty.rscene");
    EXPECT_EQ(empty.settings, (Settings{1280, 720, 64, 8, 0, 16, Integrator::Path, 0, 0, "", false, 0, ToneMap::Filmic,
                                        {0, 0}, {1, 1}}));
    EXPECT_EQ(empty.environment, (Environment{EnvironmentType::Uniform, {1, 1, 1}, 1, 0, ""}));
    EXPECT_EQ(empty.kernel, (Kernel{"", Arithmetic::Strict, false, 5}));

    const Scene scene = read_scene_file(fixture());
    EXPECT_EQ(scene.textures.at(0),
              (Texture{"plain", "", "", -1, Wrap::Repeat, Wrap::Repeat, Filter::Linear, 0, {0, 0}, 0, {1, 1}}));
    EXPECT_EQ(scene.materials.at(0), (Material{"plain", "", {0.8F, 0.8F, 0.8F}, 0, 0.5F, 1, 1.5F, 0, false,
                                               {0, 0, 0}, 1, false, AlphaMode::Opaque, 1, 0.5F, 1}));
    EXPECT_EQ(scene.meshes.at(0), (Mesh{"plain", "", Shape::File, fixture().parent_path() / "bunny.ply", 0, 64}));
    EXPECT_EQ(scene.nodes.at(0), (Node{"plain", "", "", {{0, 0, 0}, {0, 0, 0}, {1, 1, 1}, {0, 0, 0}}, true, "", {},
                                       Light{LightType::Point, {1, 1, 1}, 1, 0, 45, 0, {1, 1}},
                                       Camera{Projection::Perspective, 40, 2, 0, 5}}));
}

TEST(Version1, KeepsTheMeaningOfEveryKey) {
    const Scene scene = read_scene_file(fixture());
    const fs::path folder = fixture().parent_path();
    EXPECT_EQ(scene.settings,
              (Settings{640, 360, 32, 5, 4000000000, 3, Integrator::Whitted, 0, 0, "eye", true, -1.5F, ToneMap::Reinhard,
                        {0.25F, 0.125F}, {0.5F, 0.75F}}));
    EXPECT_EQ(scene.environment,
              (Environment{EnvironmentType::Image, {1, 0.9F, 2}, 3, 45, folder.parent_path() / "sky.exr"}));
    EXPECT_EQ(scene.kernel, (Kernel{folder / "mine.cu", Arithmetic::Fused, true, 30,
                                    {{"on", false}, {"radius", 0.25F}, {"rays", 4}, {"tint", Vec3{1, 0.5F, 0}}}, {}, false}));
    EXPECT_EQ(scene.textures.at(1), (Texture{"tiles", "Floor tiles", folder / "models/room.glb", 2, Wrap::Clamp,
                                             Wrap::Mirror, Filter::Nearest, 1, {0.25F, 0}, 30, {4, 8}}));
    EXPECT_EQ(scene.materials.at(1),
              (Material{"all", "Café \"glass\"", {0.1F, 0.2F, 0.3F}, 0.4F, 0.05F, 0.6F, 1.33F, 0.7F, true, {1, 2, 3},
                        8, true, AlphaMode::Mask, 0.9F, 0.35F, -1,
                        "tiles", "plain", "tiles", "plain", "tiles", "plain", "tiles"}));
    EXPECT_EQ(scene.materials.at(2).alpha_mode, AlphaMode::Blend);
    EXPECT_EQ(scene.meshes.at(1), (Mesh{"chair", "Chair", Shape::File, folder / "models/room.glb", 7}));
    std::size_t next = 2;
    for (const Shape shape : {Shape::Sphere, Shape::Box, Shape::Plane, Shape::Cylinder, Shape::Torus, Shape::Knot})
        EXPECT_EQ(scene.meshes.at(next++).shape, shape);
    EXPECT_EQ(scene.meshes.back().segments, 96);
    EXPECT_EQ(scene.nodes.at(1), (Node{"chair", "Red chair", "plain",
                                       {{1, 2, 3}, {10, 20, 30}, {2, -2, 1e-7F}, {0.5F, 0, 0.125F}},
                                       false, "chair", {"all", "", "veil"}}));
    EXPECT_EQ(scene.nodes.at(2).light, (Light{LightType::Spot, {1, 0.5F, 0}, 10870, 15, 25, 0.1F}));
    EXPECT_EQ(scene.nodes.at(3).light->type, LightType::Directional);
    EXPECT_EQ(scene.nodes.at(4).light, (Light{.type = LightType::Area, .size = {2, 0.5F}}));
    EXPECT_EQ(scene.nodes.at(4).camera, (Camera{Projection::Orthographic, 55, 6, 0.02F, 9}));
}
// clang-format on

TEST(Version1, IsSavedAgainByteForByte) {
    EXPECT_EQ(format_scene(read_scene_file(fixture()), fixture()), read_file(fixture()));
}

template <class Owner>
void expect_documented(const std::string& manual, const std::string& heading) {
    const std::size_t start = manual.find("## " + heading + "\n");
    ASSERT_NE(start, std::string::npos) << heading;
    const std::string section = manual.substr(start, manual.find("\n#", start) - start);
    for (const Parameter<Owner>& declared : parameters<Owner>()) {
        const std::string row = "| `" + std::string(declared.key) + "` | `" + to_text(declared.get(Owner{})) +
                                "` | " + declared.expectation() + " |";
        EXPECT_NE(section.find(row), std::string::npos) << heading << " lacks " << row;
    }
}

TEST(Manual, GivesEveryKeyWithItsDefaultAndRange) {
    const std::string manual = read_file(test::source_path("docs/scene-format.md"));
    expect_documented<Settings>(manual, "Settings");
    expect_documented<Environment>(manual, "Environment");
    expect_documented<Texture>(manual, "Textures");
    expect_documented<Material>(manual, "Materials");
    expect_documented<Mesh>(manual, "Meshes");
    expect_documented<Node>(manual, "Nodes");
    expect_documented<Transform>(manual, "Nodes");
    expect_documented<Light>(manual, "Light");
    expect_documented<Camera>(manual, "Camera");
}

TEST(Manual, ItsExampleOpens) {
    const std::string manual = read_file(test::source_path("docs/scene-format.md"));
    const std::size_t start = manual.find('{', manual.find("```jsonc"));
    const Scene scene =
        parse_scene(manual.substr(start, manual.find("```", start) - start), "example.rscene");
    EXPECT_EQ(scene.nodes.size(), 4U);
}

class Saving : public testing::Test {
protected:
    /// What a scene saved at `file` calls its asset, which it must then find again.
    std::string written_path(std::string_view file, std::string_view asset) const {
        write_scene_file(folder / file, {.environment = {.file = folder / asset}});
        EXPECT_TRUE(fs::equivalent(read_scene_file(folder / file).environment.file, folder / asset));
        const std::string text = read_file(folder / file);
        const std::string_view key = R"("file": ")";
        const std::size_t start = text.find(key) + key.size();
        return text.substr(start, text.find('"', start) - start);
    }

    test::ScratchFolder folder;
};

TEST_F(Saving, PathsAreRelativeSoAMovedFolderStillOpens) {
    folder.write("project/maps/sky.exr", "");
    EXPECT_EQ(written_path("project/maps/a.rscene", "project/maps/sky.exr"), "sky.exr");
    EXPECT_EQ(written_path("project/a.rscene", "project/maps/sky.exr"), "maps/sky.exr");
    fs::rename(folder / "project", folder / "moved");
    EXPECT_TRUE(fs::exists(read_scene_file(folder / "moved/a.rscene").environment.file));
}

TEST_F(Saving, PathsAreRightThroughSymbolicLinks) {
    folder.write("library/sky.exr", "");
    folder.write("deep/project/own.exr", "");
    folder.write("deep/beside.exr", "");
    fs::create_directory_symlink(folder / "deep/project", folder / "link");
    fs::create_directory_symlink(folder / "library", folder / "deep/project/maps");
    EXPECT_EQ(written_path("link/a.rscene", "library/sky.exr"), "../../library/sky.exr");
    EXPECT_EQ(written_path("link/a.rscene", "link/own.exr"), "own.exr");
    EXPECT_EQ(written_path("link/a.rscene", "link/../beside.exr"), "../beside.exr");
    EXPECT_EQ(written_path("link/a.rscene", "link/maps/sky.exr"), "maps/sky.exr");

    fs::create_symlink(folder / "link/a.rscene", folder / "shortcut.rscene");
    EXPECT_EQ(written_path("shortcut.rscene", "link/own.exr"), "own.exr");
}

TEST_F(Saving, ASceneThatWouldNotOpenLeavesTheOldFile) {
    const fs::path file = folder.write("a.rscene", "old");
    for (const Scene& scene :
         {Scene{.settings = {.exposure = infinite()}}, Scene{.environment = {.file = folder / "caf\xe9.exr"}},
          Scene{.meshes = {{.id = "in memory only", .asset = share(MeshData{})}}}})
        EXPECT_THROW(write_scene_file(file, scene), InputError);
    EXPECT_EQ(read_file(file), "old");
}

TEST_F(Saving, ANameThatIsNotUtf8IsMended) {
    write_scene_file(folder / "a.rscene", {.nodes = {{.id = "a", .name = "caf\xe9 table"}}});
    EXPECT_EQ(read_scene_file(folder / "a.rscene").nodes.at(0).name, "caf\uFFFD table");
}

} // namespace
} // namespace raystack
