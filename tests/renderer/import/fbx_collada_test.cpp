#include "fbx_collada_writer.h"

#include "support/file.h"

#include <cmath>

namespace raystack::test {
namespace {

using FbxImport = ImportTest;

TEST_F(FbxImport, EndsUpYUpInMetresWithPivotsFolded) {
    const std::string turned =
        property("Lcl Rotation", "Lcl Rotation", "0,0,90") + property("RotationPivot", "Vector3D", "100,0,0");
    const Scene& scene = open("model.fbx", fbx(object(R"(Model: 2, "Model::Plain", "Mesh")", "") +
                                                   object(R"(Model: 3, "Model::Turned", "Mesh")", turned),
                                               links({{2, 0}, {3, 0}, {1, 2}, {1, 3}})));
    EXPECT_TRUE(near(world_point("plain", {0, 0, 100}), {0, 2.54F, 0}));
    EXPECT_TRUE(near(world_point("plain", {0, 100, 0}), {0, 0, -2.54F}));
    EXPECT_TRUE(near(world_point("turned", {0, 0, 0}), {2.54F, 0, 2.54F}));
    EXPECT_EQ(scene.nodes.size(), 3);
    EXPECT_EQ(node("plain").mesh, node("turned").mesh);
    EXPECT_EQ(material(node("plain").materials.at(0)).specular, 0);
    EXPECT_EQ(opened.inventory.materials, 0);
}

TEST_F(FbxImport, CamerasKeepTheirAngleAndLightsTheirAim) {
    const std::string lens = property("FieldOfView", "FieldOfView", "90") +
                             property("AspectWidth", "double", "200") +
                             property("AspectHeight", "double", "100");
    const std::string beam = property("LightType", "enum", "2") + property("Intensity", "Number", "300") +
                             property("InnerAngle", "Number", "20") + property("OuterAngle", "Number", "60");
    open("model.fbx", fbx(object(R"(NodeAttribute: 2, "NodeAttribute::", "Camera")", lens) +
                              object(R"(NodeAttribute: 3, "NodeAttribute::", "Light")", beam) +
                              object(R"(Model: 4, "Model::Eye", "Camera")", "") +
                              object(R"(Model: 5, "Model::Spot", "Light")", "") +
                              object(R"(Model: 6, "Model::Shade", "Mesh")", ""),
                          links({{4, 0}, {5, 0}, {6, 5}, {2, 4}, {3, 5}, {1, 6}})));
    EXPECT_NEAR(node("eye").camera->fov, 2 * std::atan(0.5) * 180 / pi, 1e-3);
    EXPECT_TRUE(near(world_direction("eye", {0, 0, -1}), {1, 0, 0}));
    EXPECT_TRUE(near(world_direction("eye", {0, 1, 0}), {0, 0, -1}));

    const Light light = *node("spot-2").light;
    EXPECT_EQ(light.intensity, 3);
    EXPECT_NEAR(light.inner_angle, 10, 1e-3);
    EXPECT_NEAR(light.outer_angle, 30, 1e-3);
    EXPECT_TRUE(near(world_direction("spot-2", {0, 0, -1}), {0, 0, 1})) << "the file's -Y";
    EXPECT_TRUE(near(world_direction("shade", {0, 0, 1}), {0, 1, 0})) << "a child is not turned with it";
}

TEST_F(FbxImport, AnOrthographicCameraIsWarnedOf) {
    for (const int orthographic : {0, 1}) {
        const std::string lens = property("CameraProjectionType", "enum", std::to_string(orthographic));
        open("model.fbx", fbx(object(R"(NodeAttribute: 2, "NodeAttribute::", "Camera")", lens) +
                                  object(R"(Model: 3, "Model::Eye", "Camera")", ""),
                              links({{3, 0}, {2, 3}})));
        EXPECT_EQ(warnings_about("orthographic"), orthographic);
    }
}

TEST_F(FbxImport, AnOrthographicCameraInABinaryFileIsWarnedOf) {
    const std::filesystem::path sample = "/usr/share/assimp/models/FBX/global_settings.fbx";
    SKIP_WITHOUT(sample);
    const auto text = [](const std::string& word) {
        return "S" + raw({static_cast<int>(word.size())}) + word;
    };
    const std::string projection = text("CameraProjectionType") + text("enum") + text("") + text("") + "I";
    const std::string bytes = read_file(sample);
    open("model.fbx", bytes);
    EXPECT_EQ(warnings_about("orthographic"), 0);
    open("model.fbx", replaced(bytes, projection + raw({0}), projection + raw({1})));
    EXPECT_EQ(warnings_about("orthographic"), 1);
}

TEST_F(FbxImport, EmbeddedImagesAreNumberedByFirstUseAndThenByName) {
    std::string objects = object(R"(Model: 2, "Model::Thing", "Mesh")", "") +
                          object(R"(Material: 3, "Material::Paint", "")", "", "ShadingModel: \"lambert\"\n");
    for (const int width : {1, 2, 3}) {
        const std::string id = std::to_string(width);
        const std::string file = "RelativeFilename: \"" + std::to_string(9 - width) + ".png\"\n";
        objects += object("Texture: 1" + id + R"(, "Texture::T", "")", "", file);
        objects += object("Video: 2" + id + R"(, "Video::V", "Clip")", "",
                          file + "Content: , \"" + base64(image_of_width(width)) + "\"\n");
    }
    open("model.fbx",
         fbx(objects,
             links({{2, 0}, {1, 2}, {3, 2}, {21, 11}, {22, 12}, {23, 13}}) +
                 "C: \"OP\",11,3,\"DiffuseColor\"\nC: \"OP\",12,3,\"Bump\"\nC: \"OP\",13,3,\"NormalMap\"\n"));
    const Texture& base = texture(material("paint").base_color_texture);
    EXPECT_EQ(base.file.filename(), "model.fbx");
    EXPECT_EQ(base.index, 2);
    EXPECT_EQ(base.asset->data.width, 1);
    EXPECT_EQ(texture(material("paint").normal_texture).index, 0);
    EXPECT_EQ(warnings_about("bump maps"), 1);
}

TEST_F(FbxImport, DamagedFilesAreRefused) {
    const std::string whole = fbx(object(R"(Model: 2, "Model::Thing", "Mesh")", ""), links({{2, 0}, {1, 2}}));
    EXPECT_TRUE(refuses("a.fbx", whole.substr(0, whole.size() / 2), "FBX"));
    EXPECT_TRUE(refuses("a.fbx", "Kaydara FBX Binary  ", "FBX"));
    EXPECT_TRUE(refuses("a.fbx", "solid Part\nendsolid Part\n", "FBX"));
}

TEST_F(FbxImport, WhatAssimpPassesOverIsNamed) {
    const std::string paint =
        object(R"(Material: 5, "Material::A", "")", "") + object(R"(Material: 6, "Material::B", "")", "");
    open("model.fbx",
         fbx(object(R"(Model: 2, "Model::One", "Mesh")", property("Visibility", "Visibility", "0")) +
                 object(R"(Model: 3, "Model::Two", "Mesh")", "") + paint +
                 object(R"(Geometry: 4, "Geometry::Hull", "NurbsSurface")", ""),
             links({{2, 0}, {3, 0}, {1, 2}, {1, 3}, {5, 2}, {6, 3}})));
    for (const char* feature : {"hidden objects", "NurbsSurface", "different materials"})
        EXPECT_EQ(warnings_about(feature), 1) << feature;
}

using ColladaImport = ImportTest;

TEST_F(ColladaImport, MeshesAreNumberedByFirstUseDepthFirst) {
    const std::string text = collada("", R"(
        <node name="Parent"><instance_geometry url="#c"/><node name="Child"><instance_geometry url="#a"/></node></node>
        <node name="Again"><instance_geometry url="#c"/></node>
        <node name="Both"><instance_geometry url="#b"/><instance_geometry url="#a"/></node>)");
    const Scene& scene = open("model.dae", utf16(text, false));
    ASSERT_EQ(scene.meshes.size(), 3);
    for (int index = 0; index < 3; ++index) EXPECT_EQ(scene.meshes[index].index, index);
    EXPECT_EQ(mesh(0).positions[0].x, 3);
    EXPECT_EQ(mesh(1).positions[0].x, 1);
    EXPECT_EQ(mesh(2).positions[0].x, 2);
    EXPECT_EQ(mesh(2).triangles.size(), 2);
    EXPECT_EQ(node("again").mesh, node("parent").mesh);
    EXPECT_EQ(node("child").parent, "parent");
    EXPECT_TRUE(near(world_point("child", {0, 0, 100}), {0, 1, 0}));
    EXPECT_TRUE(refuses("a.dae", text.substr(0, text.size() - 200), ""));
}

TEST_F(ColladaImport, EveryWayOfGivingACamera) {
    const auto camera_of = [&](const std::string& optics) {
        open("model.dae",
             collada(R"(<library_cameras><camera id="k"><optics><technique_common>)" + optics +
                         "</technique_common></optics></camera></library_cameras>",
                     R"(<node name="Eye"><translate>0 0 300</translate><instance_camera url="#k"/></node>)"));
        return node("eye").camera.value();
    };
    EXPECT_EQ(camera_of("<perspective><yfov>30</yfov></perspective>").fov, 30);
    EXPECT_EQ(camera_of(R"(<perspective><xfov>80</xfov><yfov sid="y"> 50 </yfov></perspective>)").fov, 50);
    EXPECT_NEAR(camera_of("<perspective><xfov>90</xfov><aspect_ratio>2</aspect_ratio></perspective>").fov,
                2 * std::atan(0.5) * 180 / pi, 1e-3);
    const Camera flat =
        camera_of("<orthographic><xmag>300</xmag><aspect_ratio>2</aspect_ratio></orthographic>");
    EXPECT_EQ(flat.projection, Projection::Orthographic);
    EXPECT_FLOAT_EQ(flat.height, 3);
    EXPECT_TRUE(near(world_point("eye", {0, 0, 0}), {0, 3, 0}));
    EXPECT_TRUE(near(world_direction("eye", {0, 0, -1}), {0, -1, 0}));
}

TEST_F(ColladaImport, LightsOnNodesOfOneNameStayApart) {
    open(
        "model.dae",
        collada(
            R"(<library_lights>
        <light id="p"><technique_common><point><color> 4 2 0 </color></point></technique_common></light>
        <light id="d"><technique_common><directional><color>1 1 1</color></directional></technique_common></light>
        <light id="g"><technique_common><ambient><color>1 1 1</color></ambient></technique_common></light></library_lights>)",
            R"(<node name="Lamp"><instance_geometry url="#a"/></node><node name="Lamp"><instance_light url="#p"/></node>
           <node name="Lamp"><instance_light url="#d"/></node><node name="Glow"><instance_light url="#g"/></node>)"));
    EXPECT_EQ(node("lamp-2").light, (Light{.color = {1, 0.5F, 0}, .intensity = 4}));
    EXPECT_EQ(node("lamp-3").light, Light{.type = LightType::Directional});
    EXPECT_EQ(warnings_about("ambient lights"), 1);
}

TEST_F(ColladaImport, PhongAndLambertMaterials) {
    const std::string phong = collada(
        R"(<library_effects><effect id="e"><profile_COMMON><technique sid="t"><phong>
        <diffuse><color>  1 0.5 0 1  </color></diffuse><specular><color>0.25 0.25 0.25 1</color></specular>
        <shininess><float>510</float></shininess></phong></technique></profile_COMMON></effect></library_effects>
        <library_materials><material id="p" name="Paint"><instance_effect url="#e"/></material></library_materials>)",
        R"(<node><instance_geometry url="#a"><bind_material><technique_common><instance_material symbol="m" target="#p"/>
           </technique_common></bind_material></instance_geometry></node>)");
    open("model.dae", phong);
    EXPECT_EQ(material("paint"), (Material{.id = "paint",
                                           .name = "Paint",
                                           .base_color = {1, 0.5F, 0},
                                           .roughness = 0.25F,
                                           .specular = 0.5F}));
    open("model.dae", replaced(phong, "phong>", "lambert>"));
    EXPECT_EQ(material("paint").specular, 0);
}

/// The materials "red", and "map" with a texture.
const std::string collada_paints =
    R"(<library_images><image id="i"><init_from>a.png</init_from></image></library_images>
    <library_effects><effect id="r"><profile_COMMON><technique sid="t"><lambert><diffuse><color>1 0 0 1</color></diffuse>
    </lambert></technique></profile_COMMON></effect><effect id="t"><profile_COMMON><technique sid="t"><lambert><diffuse>
    <texture texture="i" texcoord="CHANNEL1"/></diffuse></lambert></technique></profile_COMMON></effect></library_effects>
    <library_materials><material id="red"><instance_effect url="#r"/></material>
    <material id="map"><instance_effect url="#t"/></material></library_materials>)";

std::string bound_node(const std::string& name, const std::string& materials) {
    return "<node name='" + name + "'><instance_geometry url='#a'><bind_material><technique_common>" +
           materials + "</technique_common></bind_material></instance_geometry></node>";
}

TEST_F(ColladaImport, EachInstanceHasItsOwnMaterialsOnTheRightFaces) {
    const std::string first = "<instance_material symbol='m' target='#red'/>";
    const std::string nodes = bound_node("One", first + "<instance_material symbol='red' target='#red'/>") +
                              bound_node("Two", first + "<instance_material symbol='red' target='#map'/>") +
                              "<node name='Bare'><instance_geometry url='#b'/></node>";
    const std::string input = R"(<input semantic="VERTEX" source="#a-v" offset="0"/>)";
    open("model.dae",
         replaced(collada(collada_paints, nodes), input,
                  input + "<p>0 2 1</p></triangles><triangles count='1' material='red'>" + input));
    EXPECT_EQ(node("one").materials, (std::vector<Id>{"red", "red"}));
    EXPECT_EQ(node("two").materials, (std::vector<Id>{"red", "map"}));
    EXPECT_EQ(mesh(1).positions, mesh(0).positions);
    EXPECT_EQ(node("bare").materials, std::vector<Id>{"default"});
    EXPECT_EQ(opened.inventory.materials, 2);
}

TEST_F(ColladaImport, AUvSetIsFoundWhateverItsNumber) {
    const auto set_for = [&](const std::string& sets, const std::string& binding) {
        const std::string node = bound_node("One", "<instance_material symbol='m' target='#map'>" + binding +
                                                       "</instance_material>");
        std::string inputs;
        for (const char set : sets)
            inputs += std::string("<input semantic='TEXCOORD' source='#a-p' offset='0' set='") + set + "'/>";
        const std::string input = R"(source="#a-v" offset="0"/>)";
        open("model.dae", replaced(collada(collada_paints, node), input, input + inputs));
        return texture(material("map").base_color_texture).uv_set;
    };
    const std::string binding =
        "<bind_vertex_input semantic='CHANNEL1' input_semantic='TEXCOORD' input_set='1'/>";
    EXPECT_EQ(set_for("1", binding), 0);
    EXPECT_EQ(set_for("12", binding), 0);
    EXPECT_EQ(set_for("01", binding), 1);
    EXPECT_EQ(set_for("1", ""), 0);
}

TEST_F(ColladaImport, ASkinStandsInItsBindPoseAndAnyNodeCanBeInstanced) {
    open("model.dae",
         collada(R"(<library_controllers><controller id="k"><skin source="#a"><bind_shape_matrix>
        1 0 0 200 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix></skin></controller></library_controllers>
        <library_nodes><node id="set"><node id="part"><instance_geometry url="#b"/></node></node></library_nodes>)",
                 R"(<node name="Body"><instance_controller url="#k"/><instance_node url="#part"/></node>)"));
    EXPECT_TRUE(near(world_point("body-2", {0, 0, 0}), {2, 0, 0}));
    EXPECT_FALSE(node("body-2").mesh.empty());
    EXPECT_FALSE(node("part").mesh.empty());
    EXPECT_EQ(warnings_about("skins"), 1);
}

TEST_F(ColladaImport, WhatAssimpPassesOverOrTripsOnIsNamed) {
    const std::string text = collada(
        "<library_geometries><geometry id='z'><spline/></geometry></library_geometries>",
        R"(<node><skew>45 0 1 0 1 0 0</skew><instance_geometry url="#a"/><instance_node url="other.dae#x"/></node>)");
    open("model.dae", replaced(replaced(text, "triangles", "polygons"), "<p>0 1 2</p>",
                               "<ph><p>0 1<!-- -->2</p><h>0 1 2</h></ph>"));
    EXPECT_EQ(mesh().triangles.size(), 1);
    for (const char* feature : {"spline", "skew", "other.dae#x", "holes"})
        EXPECT_EQ(warnings_about(feature), 1) << feature;
    EXPECT_TRUE(refuses("a.dae", replaced(text, "0 1 2", "0 1.5 2"), R"("1.5", which is not an index)"));
}

} // namespace
} // namespace raystack::test
