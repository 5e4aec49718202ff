#include "fixture.h"
#include "gltf_writer.h"

#include <cmath>

namespace raystack::test {
namespace {

using Triangles = std::vector<std::array<std::uint32_t, 3>>;

class GltfImport : public ImportTest {
protected:
    const Scene& open_with(const std::string& rest) {
        file.rest = rest;
        return open("model.gltf", file.text());
    }

    const MeshData& open_primitives(const std::string& primitives) {
        file.meshes = R"({"primitives":[)" + primitives + "]}";
        open("model.gltf", file.text());
        return mesh();
    }

    const Material& open_material(const std::string& json, const std::string& rest = "") {
        file.meshes = R"({"primitives":[{"attributes":{"POSITION":0},"indices":1,"material":0}]})";
        return open_with(R"("materials":[)" + json + "]" + (rest.empty() ? "" : "," + rest)).materials.at(0);
    }

    Gltf file;
};

TEST_F(GltfImport, AFileWithoutASceneShowsItsMeshesUnderTheSky) {
    const Scene& scene = open("model.GLB", file.binary());
    EXPECT_EQ(mesh().triangles, (Triangles{{0, 1, 2}, {0, 2, 3}}));
    EXPECT_TRUE(mesh().normals.empty());
    ASSERT_EQ(scene.nodes.size(), 1);
    EXPECT_EQ(scene.settings, Settings{.auto_exposure = true});
    EXPECT_EQ(scene.environment, Environment{.type = EnvironmentType::Sky});
    EXPECT_TRUE(opened.warnings.empty());

    const Material& fallback = material(node("quad").materials.at(0));
    EXPECT_EQ(fallback.base_color, splat(1));
    EXPECT_EQ(fallback.metallic, 1);
    EXPECT_EQ(fallback.roughness, 1);
    EXPECT_EQ(opened.inventory.materials, 0);
}

TEST_F(GltfImport, EmissiveStrengthMakesALampAndTheSkyGoesDark) {
    const Material& lamp = open_material(R"({"emissiveFactor":[1,0.5,0],"doubleSided":true,
        "extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":8}}})");
    EXPECT_EQ(lamp.emission * lamp.emission_strength, (Color{8, 4, 0}));
    EXPECT_TRUE(lamp.double_sided);
    EXPECT_EQ(opened.scene.environment, (Environment{.color = {0, 0, 0}}));
}

TEST_F(GltfImport, TexturedOrUnusedEmissionKeepsTheSky) {
    folder.write("a.png", image_of_width(1));
    open_material(R"({"emissiveFactor":[1,1,1],"emissiveTexture":{"index":0}},{"emissiveFactor":[1,1,1]})",
                  R"("textures":[{"source":0}],"images":[{"uri":"a.png"}])");
    EXPECT_EQ(opened.scene.environment.type, EnvironmentType::Sky);
}

TEST_F(GltfImport, DielectricExtensions) {
    EXPECT_EQ(open_material(R"({"extensions":{"KHR_materials_specular":{"specularFactor":0}}})").specular, 0);

    const std::string glass = R"({"extensions":{"KHR_materials_ior":{"ior":1.33},
        "KHR_materials_transmission":{"transmissionFactor":0.75})";
    const Material thin = open_material(glass + "}}");
    EXPECT_EQ(thin.ior, 1.33F);
    EXPECT_EQ(thin.transmission, 0.75F);
    EXPECT_TRUE(thin.thin_walled);
    EXPECT_FALSE(open_material(glass + R"(,"KHR_materials_volume":{"thicknessFactor":1,
        "attenuationDistance":2,"attenuationColor":[1,0,0]}}})")
                     .thin_walled);
    EXPECT_EQ(warnings_about("volume attenuation"), 1);
}

TEST_F(GltfImport, AlphaCountsOnlyWhenTheModeSaysSo) {
    const std::string half = R"({"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.5]})";
    EXPECT_EQ(open_material(half + "}").alpha, 1);
    EXPECT_EQ(open_material(half + R"(,"alphaMode":"BLEND"})").alpha, 0.5F);
    const Material& mask = open_material(half + R"(,"alphaMode":"MASK","alphaCutoff":0.25})");
    EXPECT_EQ(mask.alpha_mode, AlphaMode::Mask);
    EXPECT_EQ(mask.alpha_cutoff, 0.25F);
}

TEST_F(GltfImport, OlderMaterialModelsAreConverted) {
    const std::string start =
        R"({"extensions":{"KHR_materials_pbrSpecularGlossiness":{"glossinessFactor":0.75,)";
    const Material plastic =
        open_material(start + R"("diffuseFactor":[0.5,0,0,1],"specularFactor":[0.04,0.04,0.04]}}})");
    EXPECT_EQ(plastic.base_color, (Color{0.5F, 0, 0}));
    EXPECT_EQ(plastic.metallic, 0);
    EXPECT_EQ(plastic.roughness, 0.25F);
    const Material gold =
        open_material(start + R"("diffuseFactor":[0,0,0,1],"specularFactor":[1,0.76,0.28]}}})");
    EXPECT_EQ(gold.metallic, 1);
    EXPECT_LT(length(gold.base_color - Color{1, 0.76F, 0.28F}), 0.04);

    const Material& unlit = open_material(R"({"extensions":{"KHR_materials_unlit":{}}})");
    EXPECT_EQ(unlit.metallic + unlit.specular, 0);
}

TEST_F(GltfImport, ValuesOutOfRangeAreClampedWithAWarning) {
    EXPECT_EQ(open_material(R"({"pbrMetallicRoughness":{"baseColorFactor":[2,-1,0.5,1]}})").base_color,
              (Color{1, 0, 0.5F}));
    EXPECT_EQ(warnings_about("base_color"), 1);
}

TEST_F(GltfImport, TexturesKeepTheirSamplerSetAndTransform) {
    folder.write("Tex/a+b \xC3\xA9.png", image_of_width(3));
    const Material& surface = open_material(
        R"({"pbrMetallicRoughness":{"metallicRoughnessTexture":{"index":0,"texCoord":1},
            "baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":
                {"offset":[0.5,0.25],"rotation":1.5707963267949,"scale":[2,3]}}}},
            "normalTexture":{"index":0,"texCoord":1,"scale":0.5}})",
        R"("textures":[{"source":0,"sampler":0}],"images":[{"uri":"tex/a+b%20%C3%A9.png"}],
           "samplers":[{"wrapS":33071,"wrapT":33648,"magFilter":9728}])");
    const Texture& base = texture(surface.base_color_texture);
    EXPECT_EQ(base.offset, (Vec2{0.5F, 0.25F}));
    EXPECT_FLOAT_EQ(base.rotation, 90);
    EXPECT_EQ(base.scale, (Vec2{2, 3}));
    EXPECT_EQ(base.wrap_u, Wrap::Clamp);
    EXPECT_EQ(base.wrap_v, Wrap::Mirror);
    EXPECT_EQ(base.filter, Filter::Nearest);
    ASSERT_TRUE(base.asset);
    EXPECT_EQ(base.asset, texture(surface.normal_texture).asset);
    EXPECT_EQ(texture(surface.roughness_texture).uv_set, 1);
    EXPECT_EQ(surface.metallic_texture, surface.roughness_texture);
    EXPECT_EQ(surface.normal_scale, 0.5F);
    EXPECT_EQ(opened.scene.textures.size(), 2);
    EXPECT_EQ(opened.inventory.textures, 1);
}

TEST_F(GltfImport, IndicesAreTheFilesOwn) {
    file.view(image_of_width(5));
    folder.write("empty.png", "");
    file.meshes =
        R"({"primitives":[{"attributes":{"POSITION":0},"mode":0}]},)" + file.meshes + "," + file.meshes;
    const Scene& scene = open_with(
        R"("nodes":[{"mesh":2},{"mesh":1}],"textures":[{"source":2},{"source":1},{"source":0}],
           "materials":[{"emissiveTexture":{"index":0},"normalTexture":{"index":1}},{"normalTexture":{"index":2}}],
           "images":[{"uri":"empty.png"},{"bufferView":2,"mimeType":"image/png"},
                     {"uri":"data:image/png;base64,)" +
        base64(image_of_width(7)) + R"("}])");
    EXPECT_EQ(scene.meshes.at(0).index, 2);
    EXPECT_EQ(scene.meshes.at(1).index, 1);
    EXPECT_EQ(warnings_about("empty.png"), 1);

    const std::string saved =
        R"({"format":"raystack-scene","version":1,"meshes":[{"id":"m","file":"model.gltf","index":2}],
        "textures":[{"id":"a","file":"model.gltf","index":1},{"id":"b","file":"model.gltf","index":2}]})";
    open("saved.rscene", saved);
    EXPECT_EQ(texture("a").asset->data.width, 5);
    EXPECT_EQ(texture("b").asset->data.width, 7);
    EXPECT_TRUE(refuses("saved.rscene", replaced(saved, R"("index":2}],)", R"("index":0}],)"), "no mesh"));
}

TEST_F(GltfImport, CamerasStandWhereTheirNodesDo) {
    open_with(R"("nodes":[{"name":"Eye","camera":0,"translation":[0,0,3]},{"camera":1}],
        "cameras":[{"type":"perspective","perspective":{"yfov":1.0,"aspectRatio":2,"znear":0.1}},
                   {"type":"orthographic","orthographic":{"xmag":4,"ymag":1.5,"znear":0,"zfar":9}}])");
    EXPECT_EQ(world_point("eye", {0, 0, 0}), (Vec3{0, 0, 3}));
    EXPECT_FLOAT_EQ(node("eye").camera->fov, 180 / pi);
    EXPECT_EQ(node("camera").camera, (Camera{.projection = Projection::Orthographic, .height = 3}));
}

TEST_F(GltfImport, ALightOnTwoNodesIsTwoLights) {
    open_with(
        R"("extensions":{"KHR_lights_punctual":{"lights":[{"name":"Lamp","type":"spot","intensity":10870,
            "color":[1,0.5,0],"range":4,"spot":{"innerConeAngle":0.25,"outerConeAngle":0.5}}]}},
        "nodes":[{"extensions":{"KHR_lights_punctual":{"light":0}}},
                 {"extensions":{"KHR_lights_punctual":{"light":0}},"rotation":[-0.70710678,0,0,0.70710678]}])");
    const Light light = *node("lamp").light;
    EXPECT_EQ(node("lamp-2").light, light);
    EXPECT_EQ(light.type, LightType::Spot);
    EXPECT_EQ(light.color * light.intensity, (Color{10870, 5435, 0}));
    EXPECT_FLOAT_EQ(light.outer_angle, 90 / pi);
    EXPECT_TRUE(near(world_direction("lamp-2", {0, 0, -1}), {0, -1, 0}));
    EXPECT_EQ(opened.inventory.lights, 2);
    EXPECT_EQ(warnings_about("range"), 1);
    EXPECT_EQ(opened.scene.environment.color, splat(0));
}

TEST_F(GltfImport, InstancesShareAMeshAndMirroringStaysInTheTransform) {
    const Scene& scene = open_with(R"("scene":1,"scenes":[{"nodes":[2]},{"nodes":[0]}],"nodes":[
        {"name":"A","mesh":0,"children":[1],"matrix":[1,0,0,0, 0.5,1,0,0, 0,0,1,0, 10,0,0,1]},
        {"name":"\u706f","mesh":0,"scale":[-2,1,1],"translation":[0,2,0]},{"mesh":0}])");
    EXPECT_EQ(scene.meshes.size(), 1);
    EXPECT_EQ(scene.nodes.size(), 2);
    EXPECT_EQ(node("node").name, "\xE7\x81\xAF");
    EXPECT_TRUE(near(world_point("node", {1, 0, 0}), {9, 2, 0}));
    EXPECT_EQ(warnings_about("scenes other than"), 1);
}

TEST_F(GltfImport, StripsAndFansKeepTheirWinding) {
    const MeshData& data =
        open_primitives(R"({"attributes":{"POSITION":0},"mode":5},{"attributes":{"POSITION":0},"mode":1},
                                              {"attributes":{"POSITION":0},"mode":6})");
    EXPECT_EQ(data.triangles, (Triangles{{0, 1, 2}, {1, 3, 2}, {1, 2, 0}, {2, 3, 0}}));
    EXPECT_EQ(data.slots, (std::vector<std::uint32_t>{0, 0, 1, 1}));
    EXPECT_EQ(data.positions.size(), 4);
    EXPECT_EQ(warnings_about("lines"), 1);
}

TEST_F(GltfImport, NormalisedStridedAndPartlyMissingAttributes) {
    const std::string normalised = R"(,"normalized":true)";
    file.accessor(raw<std::uint16_t>({0, 65535, 0, 0, 0, 0, 0, 0}), 4, "VEC2", 5123, normalised);
    file.accessor(raw<std::uint8_t>({0, 0, 0, 9, 255, 51, 0, 9, 0, 0, 0, 9, 0, 0, 0}), 4, "VEC3", 5121,
                  normalised, R"(,"byteStride":4)");
    file.accessor(raw<std::int8_t>({0, 0, -128, 0, 0, 0, 127, 0, 0, 0, 0, 0, 0, 0, 0}), 4, "VEC3", 5120,
                  normalised, R"(,"byteStride":4)");
    const MeshData& data = open_primitives(R"({"attributes":{"POSITION":0},"indices":1},
        {"attributes":{"POSITION":0,"TEXCOORD_1":2,"COLOR_0":3,"NORMAL":4},"indices":1})");
    EXPECT_EQ(data.triangles.at(2), (Triangles::value_type{4, 5, 6}));
    EXPECT_EQ(data.uvs[1].at(4), (Vec2{0, 1})) << "V is not flipped";
    EXPECT_EQ(data.colors.at(0), (Vec4{1, 1, 1, 1}));
    EXPECT_EQ(data.colors.at(5), (Vec4{1, 0.2F, 0, 1}));
    EXPECT_EQ(data.normals.at(0), splat(0));
    EXPECT_EQ(data.normals.at(4), (Vec3{0, 0, -1}));
    EXPECT_EQ(data.normals.at(5), (Vec3{0, 0, 1}));
}

TEST_F(GltfImport, ASparseMorphTargetAtItsDefaultWeight) {
    file.view(raw<std::uint8_t>({2}));
    file.view(raw<float>({0, 0, 8}));
    file.accessors += R"(,{"count":4,"type":"VEC3","componentType":5126,"sparse":{"count":1,
        "indices":{"bufferView":2,"componentType":5121},"values":{"bufferView":3}}})";
    file.meshes =
        R"({"weights":[0.5],"primitives":[{"attributes":{"POSITION":0},"indices":1,"targets":[{"POSITION":2}]}]})";
    open("model.gltf", file.text());
    EXPECT_EQ(mesh().positions[1], (Vec3{1, -1, 0}));
    EXPECT_EQ(mesh().positions[2], (Vec3{1, 1, 4}));
    EXPECT_TRUE(
        refuses("model.gltf", replaced(file.text(), R"({"count":4,)", R"({"count":2,)"), "sparse index"));
}

TEST_F(GltfImport, NonFiniteValuesAreReported) {
    file.accessor(raw<float>({0, 0, 0, 1, 0, 0, 0, NAN, 0}), 3, "VEC3", 5126);
    const MeshData& data = open_primitives(R"({"attributes":{"POSITION":2,"NORMAL":2}})");
    EXPECT_EQ(data.normals[2], splat(0));
    EXPECT_EQ(warnings_about("not finite"), 2);
}

TEST_F(GltfImport, BuffersAreFoundAndTextIsDecodedAsPeopleSaveThem) {
    folder.write("Data/My+Buffer.BIN", file.buffer);
    const std::string text = file.json(R"("uri":"data\\my+buffer.bin",)");
    for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text, utf16(text, false)})
        EXPECT_EQ(open("model.gltf", bytes).meshes.size(), 1);
}

TEST_F(GltfImport, UnknownExtensionsAreNamedAndRequiredOnesRefused) {
    open_with(R"("extensionsUsed":["KHR_materials_sheen","KHR_texture_transform"])");
    EXPECT_EQ(opened.warnings, std::vector<std::string>{"not imported: the extension KHR_materials_sheen"});
    file.rest = R"("extensionsRequired":["EXT_meshopt_compression"])";
    EXPECT_TRUE(refuses("model.gltf", file.text(), "EXT_meshopt_compression"));
    open_with(
        R"("extensionsRequired":["KHR_texture_basisu"],"nodes":[{"extensions":{"EXT_undeclared":{"mesh":"x"}}}])");
    EXPECT_EQ(warnings_about("KHR_texture_basisu") + warnings_about("EXT_undeclared"), 2);
}

TEST_F(GltfImport, DamagedFilesAreRefusedWithTheCause) {
    const auto with = [&](std::string_view from, std::string_view to) {
        return replaced(file.text(), from, to);
    };
    EXPECT_TRUE(refuses("a.gltf", with(R"("count":4)", R"("count":5)"), "accessor 0: runs past"));
    EXPECT_TRUE(refuses("a.gltf", with(R"("count":4)", R"("count":4611686018427387905)"), "past the limit"));
    EXPECT_TRUE(refuses("a.gltf", with(R"("count":4)", R"("count":3)"), "vertex 3"));
    EXPECT_TRUE(refuses("a.gltf", with(R"("byteLength":48)", R"("byteLength":480)"), "buffer view 0"));
    EXPECT_TRUE(refuses("a.gltf", with(R"("POSITION":0)", R"("POSITION":7)"), "accessor 7"));
    EXPECT_TRUE(refuses("a.gltf", with("VEC3", "VEC2"), "2 components"));
    EXPECT_TRUE(refuses("a.gltf", with(R"("2.0")", R"("1.0")"), "glTF 1.0"));
    EXPECT_TRUE(refuses("a.gltf", file.text().substr(0, 99), "parse error"));
    EXPECT_TRUE(refuses("a.gltf", file.json(R"("uri":"absent.bin",)"), "absent.bin"));
    EXPECT_TRUE(refuses("a.glb", file.binary().substr(0, 99), "truncated"));
    file.rest = R"("scenes":[{"nodes":[0]}],"nodes":[{"children":[1]},{"children":[0]}])";
    EXPECT_TRUE(refuses("a.gltf", file.text(), "own ancestor"));
}

TEST_F(GltfImport, WhatTheFormatAllowsAndTinygltfDoesNot) {
    const Triangles whole{{0, 1, 2}, {0, 2, 3}};
    folder.write("100%25.bin", file.buffer + "padding");
    for (const std::string& text : {replaced(file.text(), R"("indices":1)", R"("indices":1.0)"),
                                    replaced(file.text(), "application/octet-stream", "application/x-mesh"),
                                    file.json(R"("uri":"100%25.bin",)")}) {
        open("model.gltf", text);
        EXPECT_EQ(mesh().triangles, whole);
    }
    file.view(raw<std::uint8_t>({1, 2}));
    file.accessors += R"(,{"count":3,"type":"SCALAR","componentType":5121,"sparse":{"count":2,
        "indices":{"bufferView":2,"componentType":5121},"values":{"bufferView":2}}})";
    EXPECT_EQ(open_primitives(R"({"attributes":{"POSITION":0},"indices":2})").triangles,
              (Triangles{{0, 1, 2}}));
}

TEST_F(GltfImport, AValueOfTheWrongTypeIsRefusedWithItsPlace) {
    file.rest = R"("nodes":[{},{"mesh":"0"}])";
    EXPECT_TRUE(refuses("a.gltf", file.text(), "/nodes/1/mesh must be a whole number"));
    file.rest = R"("nodes":[{"scale":2}])";
    EXPECT_TRUE(refuses("a.gltf", file.text(), "/nodes/0/scale must be a list of numbers"));
    file.rest.clear();
    file.meshes = R"({"primitives":[{"attributes":{"POSITION":0},
        "extensions":{"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{"POSITION":0}}}}]})";
    EXPECT_TRUE(refuses("a.gltf", file.text(), "buffer view 0 is not valid Draco data"));
}

TEST_F(GltfImport, WhatIsNotCarriedOverIsNamed) {
    open_with(R"("animations":[{}],"skins":[{}],"nodes":[{"mesh":0,"weights":[1]}])");
    for (const char* feature : {"animation", "skins", "morph weights"})
        EXPECT_EQ(warnings_about(feature), 1) << feature;
}

} // namespace
} // namespace raystack::test
