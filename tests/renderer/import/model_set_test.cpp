// Every file in Debian's assimp-testmodels whose format is read, and every public model.
#include "fixture.h"

#include "compile/extent.h"
#include "support/error.h"
#include "support/file.h"

#include <map>
#include <set>

namespace raystack::test {
namespace {

const std::filesystem::path assimp_models = "/usr/share/assimp/models";

/// With what the refusal must say. A name that ends in "/" is a folder.
const std::map<std::string, std::string> invalid_models{
    {"FBX/transparentTest.fbx", "header is damaged"}, // its zero bytes have become spaces
    {"PLY/pond.0.ply", "truncated or damaged"},       // its CR LF pairs have lost their CR
    {"glTF/", "this is glTF 1"},
    {"glTF2/IndexOutOfRange/", "a face uses vertex"},
    {"glTF2/MissingBin/", "BoxTextured0.bin"},
    {"glTF2/RecursiveNodes/", "its own ancestor"},
    {"glTF2/SchemaFailures/", "/scene must be"},
    {"glTF2/wrongTypes/badArray.gltf", "/primitives must be"},
    {"glTF2/wrongTypes/badExtension.gltf", "/KHR_texture_transform must be"},
    {"glTF2/wrongTypes/badNumber.gltf", "/scale must be"},
    {"glTF2/wrongTypes/badObject.gltf", "/pbrMetallicRoughness must be"},
    {"glTF2/wrongTypes/badUint.gltf", "/index must be"},
    {"invalid/empty.obj", "empty"},
    {"invalid/empty.ply", "empty"},
    {"invalid/malformed.obj", "names none of the 8 vertices"}};

std::optional<std::string> expected_cause(const std::filesystem::path& path) {
    for (const auto& [name, cause] : invalid_models)
        if (path.string().starts_with((assimp_models / name).string())) return cause;
    return std::nullopt;
}

class ModelSet : public ImportTest {
protected:
    /// `is_known` is false for another release's set, which has damaged files of its own.
    void walk(const std::filesystem::path& root, bool is_known) {
        const std::set<std::string> extensions{".gltf", ".glb", ".obj", ".fbx", ".ply", ".stl", ".dae"};
        int count = 0;
        for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(root)) {
            if (!extensions.contains(extension_of(path))) continue;
            SCOPED_TRACE(path);
            const std::optional<std::string> cause = expected_cause(path);
            try {
                opened = open_scene(path);
                EXPECT_FALSE(is_known && cause) << "it opened";
                expect_a_picture_or_a_reason();
                if (is_known) {
                    EXPECT_EQ(warnings_about("without the UVs") > 0, path.stem() == "texcoord_crash");
                }
                ++count;
            } catch (const InputError& error) {
                EXPECT_EQ(error.file(), path);
                EXPECT_TRUE(!is_known || (cause && error.cause().find(*cause) != std::string::npos))
                    << error.what();
            }
        }
        EXPECT_GT(count, 0);
    }

    void expect_a_picture_or_a_reason() {
        const Image image = render_opened();
        if (measure(opened.scene).bounds.empty())
            EXPECT_GT(warnings_about("no triangles") + warnings_about("not drawn"), 0);
        else
            EXPECT_TRUE(
                std::ranges::any_of(image.pixels, [](Color pixel) { return max_component(pixel) > 0; }));
    }

    static SceneExtent extent_of(const char* name) { return measure(open_scene(assimp_models / name).scene); }
};

TEST_F(ModelSet, AssimpsRenderOrAreRefusedForTheirOwnFault) {
    SKIP_WITHOUT(assimp_models);
    walk(assimp_models, std::string_view(ASSIMP_RELEASE).starts_with("5.2"));
}

TEST_F(ModelSet, PublicOnesRender) {
    SKIP_WITHOUT(public_path("models"));
    walk(public_path("models"), true);
}

TEST_F(ModelSet, ThoseThatAssimpAloneMisreads) {
    SKIP_WITHOUT(assimp_models);
    EXPECT_EQ(extent_of("STL/triangle_with_empty_solid.stl").triangles, 1);
    EXPECT_EQ(extent_of("OBJ/box_UTF16BE.obj").triangles, 12);
    EXPECT_EQ(extent_of("Collada/cube_UTF16LE.dae").triangles, 12);
    EXPECT_GT(extent_of("Collada/library_animation_clips.dae").triangles, 0);
}

TEST_F(ModelSet, ADracoFileIsItsUncompressedTwin) {
    SKIP_WITHOUT(assimp_models);
    const auto surface_of = [](const char* name) {
        double area = 0;
        const Scene scene = open_scene(assimp_models / name).scene;
        for (const Mesh& mesh : scene.meshes) {
            const MeshData& data = mesh.asset->data;
            for (const auto& [a, b, c] :
                 data.triangles) // as the normals see it, which tests them and the winding
                area +=
                    dot(cross(data.positions[b] - data.positions[a], data.positions[c] - data.positions[a]),
                        data.normals.at(a));
        }
        return area;
    };
    const double plain = surface_of("glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb");
    EXPECT_NEAR(surface_of("glTF2/draco/2CylinderEngine.gltf"), plain, 0.01 * plain);
}

} // namespace
} // namespace raystack::test
