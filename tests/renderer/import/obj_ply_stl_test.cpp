#include "fixture.h"

#include <cmath>

namespace raystack::test {
namespace {

const std::string corners = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n";
const std::string quad = "mtllib m.mtl\n" + corners + "vt 0 0.25\nusemtl Paint\nf 1/1 2/1 3/1 4/1\n";

class ObjImport : public ImportTest {
protected:
    const Material& open_material(const std::string& statements) {
        folder.write("m.mtl", "newmtl Paint\n" + statements);
        open("model.obj", quad);
        return material("paint");
    }
};

TEST_F(ObjImport, ABareMeshIsGreyLambertianAndFlat) {
    const Scene& scene = open("Bare.OBJ", corners + "s off\nf 1 2 3 4\n# no line end");
    EXPECT_EQ(mesh().triangles.size(), 2);
    EXPECT_TRUE(mesh().normals.empty());
    ASSERT_EQ(scene.nodes.size(), 1);
    EXPECT_EQ(material(node("bare").materials.at(0)),
              (Material{.id = "default", .name = "Default", .specular = 0}));
    EXPECT_EQ(opened.inventory.materials, 0);
    EXPECT_TRUE(opened.warnings.empty());
}

TEST_F(ObjImport, TextAsPeopleSaveIt) {
    const auto forms = [](const std::string& text) {
        return std::vector{"\xEF\xBB\xBF" + text,
                           "\t " + replaced(text, "\n", "\n  "),
                           replaced(text, "\n", " \r\n"),
                           replaced(text, "\n", "\r"),
                           replaced(text, " ", "\t"),
                           replaced(text, "0.", "0,"),
                           utf16(text, false),
                           utf16(text, true)};
    };
    const std::vector<std::string> models = forms(quad);
    const std::vector<std::string> libraries = forms("newmtl Paint\nKd 1 0.5 0\n");
    for (std::size_t i = 0; i < models.size(); ++i) {
        folder.write("M.mtl", libraries[i]);
        open("model.obj", models[i]);
        EXPECT_EQ(mesh().triangles.size(), 2) << i;
        EXPECT_EQ(mesh().uvs[0].at(0), (Vec2{0, 0.75F})) << "V starts at the bottom, in form " << i;
        EXPECT_EQ(material("paint").base_color, (Color{1, 0.5F, 0})) << i;
    }
}

TEST_F(ObjImport, CommentsContinuationsAndOldCodePages) {
    folder.write("two words.mtl", "newmtl Caf\xC3\xA9\nKd 0.25 # grey\n");
    open("model.obj",
         "mtllib two words.mtl\no W\xFCrfel\n" + corners + "usemtl Caf\xE9\nf 1 2 \\\n3 4 # a quad\n");
    EXPECT_EQ(mesh().triangles.size(), 2);
    EXPECT_EQ(node("w-rfel").name, "W\xC3\xBCrfel");
    EXPECT_EQ(material("caf").base_color, splat(0.25F));
}

TEST_F(ObjImport, AMissingLibraryOrMaterialIsNamed) {
    open("model.obj", quad);
    EXPECT_EQ(warnings_about("m.mtl"), 1);
    EXPECT_EQ(material("default").base_color, splat(0.8F));
    folder.write("m.mtl", "newmtl Other\n");
    open("model.obj", quad);
    EXPECT_EQ(warnings_about("\"Paint\""), 1);
}

TEST_F(ObjImport, AnObjectIsOneMeshWithASlotForEachMaterial) {
    folder.write("a.mtl", "newmtl Red\nKd 1 0 0\n");
    folder.write("b.mtl", "newmtl Blue\nKd 0 0 1\nnewmtl Unused\n");
    open("model.obj",
         "mtllib a.mtl b.mtl\n" + corners +
             "o First\nf 1 2 3\nusemtl Red\nf 1 3 4\nusemtl Blue\nf 1 2 4\no Second\nf 2 3 4\nl 1 2\n");
    EXPECT_EQ(node("first").materials, (std::vector<Id>{"default", "red", "blue"}));
    EXPECT_EQ(mesh(0).slots, (std::vector<std::uint32_t>{0, 1, 2}));
    EXPECT_EQ(node("second").materials, std::vector<Id>{"blue"});
    EXPECT_EQ(opened.inventory.meshes, 2);
    EXPECT_EQ(opened.inventory.materials, 3);
    EXPECT_EQ(warnings_about("lines"), 1);
}

TEST_F(ObjImport, WithoutKsAMaterialIsExactlyLambertian) {
    for (const char* statements :
         {"Kd 0.5 0.5 0.5\nNs 90\n", "Ks 0 0 0\nNi 1.5\nillum 4\n", "Ks 1 1 1\nillum 1\n"}) {
        const Material& paint = open_material(statements);
        EXPECT_EQ(paint.specular + paint.metallic + paint.transmission, 0) << statements;
    }
    const Material& glossy = open_material("Ks 0.5 0.5 0.5\nNs 510\nKe 17 12 4\n");
    EXPECT_EQ(glossy.specular, 1);
    EXPECT_FLOAT_EQ(glossy.roughness, 0.25F) << "(2 / 512)^(1/4)";
    EXPECT_EQ(glossy.emission, (Color{17, 12, 4}));
}

TEST_F(ObjImport, TrIsOneMinusD) {
    const Material dissolved = open_material("d 0.9\n");
    EXPECT_EQ(dissolved.alpha, 0.9F);
    EXPECT_EQ(dissolved.alpha_mode, AlphaMode::Blend);
    EXPECT_EQ(open_material("Tr 0.1\n"), dissolved);
    EXPECT_EQ(open_material("d 0.9\nTr 0.9\n"), dissolved);
}

TEST_F(ObjImport, GlassMirrorsAndThePhysicalExtension) {
    const Material glass = open_material("Kd 0 0 0\nNi 1.33\nd 0.1\nillum 7\n");
    EXPECT_EQ(glass, (Material{.id = "paint",
                               .name = "Paint",
                               .base_color = {1, 1, 1},
                               .roughness = 0,
                               .ior = 1.33F,
                               .transmission = 1}));
    const Material mirror = open_material("Kd 0.01 0.01 0.01\nKs 0.95 0.95 0.95\nillum 5\n");
    EXPECT_EQ(mirror.metallic, 1);
    EXPECT_EQ(mirror.base_color, splat(0.95F));
    const Material& physical = open_material("Pr 0.125\nPm 0.75\nNs 10\nPc 1\n");
    EXPECT_EQ(physical.roughness, 0.125F);
    EXPECT_EQ(physical.metallic, 0.75F);
    EXPECT_EQ(warnings_about("clear coat"), 1);
}

TEST_F(ObjImport, TexturePathsFromOtherMachinesAreFound) {
    const std::filesystem::path image = folder.write("tex/a b.png", image_of_width(2));
    for (const std::string path : {R"(tex\A b.png )", R"("./tex/a b.png")", R"(C:\Users\Ann\Tex\a b.PNG)"}) {
        const Material& paint = open_material("map_Kd " + path + "\n");
        EXPECT_TRUE(equivalent(texture(paint.base_color_texture).file, image)) << path;
        EXPECT_TRUE(texture(paint.base_color_texture).asset) << path;
        EXPECT_EQ(paint.base_color, splat(1));
    }
}

TEST_F(ObjImport, TextureOptionsAndMissingImages) {
    const Material& paint =
        open_material("map_Kd -s 2 4 -o 0.5 0.25 0 -clamp on gone.png\nmap_Bump -bm 2 b.png\n");
    const Texture& map = texture(paint.base_color_texture);
    const float v = 0.125F; // from the bottom, as the file counts
    EXPECT_EQ((1 - v) * map.scale.y + map.offset.y, 1 - (4 * v + 0.25F));
    EXPECT_EQ(map.offset.x, 0.5F);
    EXPECT_EQ(map.wrap_v, Wrap::Clamp);
    EXPECT_EQ(map.file.filename(), "gone.png");
    EXPECT_FALSE(map.asset);
    EXPECT_EQ(warnings_about("gone.png"), 1);
    EXPECT_EQ(warnings_about("bump maps"), 1);
}

TEST_F(ObjImport, DamagedFilesAreRefused) {
    EXPECT_TRUE(refuses("a.obj", "", "empty"));
    EXPECT_TRUE(refuses("a.obj", "<html>Not found</html>\n", "not an OBJ model"));
    EXPECT_TRUE(refuses("a.obj", corners + "f 1 2 3\nf 1 3", "three values"));
    EXPECT_TRUE(refuses("a.obj", "v 0 0\n" + corners + "f 1 2 3\n", "three values"));
    EXPECT_TRUE(refuses("a.obj", corners + "f 1 2 9\n", "index"));
    EXPECT_TRUE(refuses("a.max", corners, "must end in"));
}

TEST_F(ObjImport, NoCutWithinALinePassesInSilence) {
    const std::string whole = corners + "vt 0.5 0.25\nvn 0 0 1.0\nf 1/1/1 2/1/1 3/1/1\n" +
                              "g second\nv 0 2 0.125\nf 1//1 3//1 4//1 -1//1\n";
    for (std::size_t size = 1; size < whole.size(); ++size) {
        if (whole[size - 1] == '\n') continue;
        const std::string cut = whole.substr(0, size);
        if (refuses("a.obj", cut, "")) continue;
        open("a.obj", cut);
        EXPECT_EQ(warnings_about("may be truncated"), 1) << cut;
    }
    EXPECT_TRUE(refuses("a.obj", corners + "v 0 2 0.1", "truncated"));
    EXPECT_TRUE(refuses("a.obj", corners + "vn 0 0 1\nf 1//1 2//1 3/", "truncated"));
    open("a.obj", corners + "f 1 2 3 4");
    EXPECT_EQ(mesh().triangles.size(), 2) << "it may be whole";
}

TEST_F(ObjImport, NoSpellingOfAVertexShiftsTheOthers) {
    open("model.obj", "v .5 0 0\nv 1 0 0 0.5\nv 0 1 0 255 0 0 255\nvn -1.#IND00 0 0\nf +1//1 002//1 -1//1\n");
    EXPECT_EQ(mesh().positions, (std::vector<Vec3>{{0.5F, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
    EXPECT_EQ(mesh().colors.at(2), (Vec4{1, 0, 0, 1}));
    EXPECT_EQ(mesh().colors.at(0), (Vec4{1, 1, 1, 1}));
    EXPECT_EQ(mesh().normals.at(0), splat(0));
    EXPECT_TRUE(refuses("a.obj", "v 0 x 0\n" + corners, R"(not "x")"));
}

TEST_F(ObjImport, WhatFacesLackIsNamed) {
    folder.write("m.mtl", "newmtl Paint\nmap_Kd a.png\n");
    open("model.obj", "mtllib m.mtl\nusemtl Paint\n" + corners + "v 1+e2 0 0\ns 1\nf 1/1/1 2/2/1 3/3/1\n");
    EXPECT_EQ(mesh().triangles.size(), 1);
    for (const char* lack : {"name UVs", "name normals", "smoothing groups", "without the UVs", "on line 7"})
        EXPECT_EQ(warnings_about(lack), 1) << lack;
}

TEST_F(ObjImport, OneImageAsColourAndOpacityGivesItsAlphaOnce) {
    folder.write("leaf.tga",
                 raw<std::uint8_t>({0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8, 0, 255, 0, 128}));
    const Material& leaf = open_material("map_Kd leaf.tga\nmap_d leaf.tga\n");
    EXPECT_EQ(leaf.alpha_mode, AlphaMode::Blend);
    EXPECT_TRUE(texture(leaf.base_color_texture).asset->data.has_alpha);
    EXPECT_EQ(leaf.alpha_texture, "");
}

using PlyImport = ImportTest;

std::string ply_header(const std::string& encoding, const std::string& more = "") {
    return "ply\nformat " + encoding +
           " 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n" + more +
           "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
}

TEST_F(PlyImport, VertexColoursAreSrgbOnAWhiteMaterial) {
    const std::string text =
        ply_header("ascii", "property uchar red\nproperty uchar green\nproperty uchar blue\n") +
        "0 0 0 255 188 0\n1 0 0 0 0 0\n\n1 1 0 0 0 0\n0 1 0 0 0 0\n4 0 1 2 3";
    for (const std::string& bytes :
         {text, "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"), utf16(text, false)}) {
        const Scene& scene = open("scan.ply", bytes);
        EXPECT_EQ(mesh().triangles.size(), 2);
        EXPECT_TRUE(
            near(mesh().colors.at(0).xyz(), {1, std::pow((188 / 255.0F + 0.055F) / 1.055F, 2.4F), 0}));
        EXPECT_EQ(scene.materials.at(0).base_color, splat(1));
        EXPECT_EQ(scene.materials.at(0).specular, 0);
    }
}

TEST_F(PlyImport, ABinaryBodyMayStartWithAnyByte) {
    for (const std::uint32_t first : {0x3f800000U, 0x3f80000aU, 0x3f800a0dU, 0x3f800020U}) {
        for (const char* line_end : {"\n", "\r\n"}) {
            open("scan.ply", replaced(ply_header("binary_little_endian"), "\n", line_end) + raw({first}) +
                                 raw<float>({0, 0, 2, 0, 0, 2, 1, 0, 1, 1, 0}) + '\4' + raw({0, 1, 2, 3}));
            EXPECT_EQ(mesh().positions.at(0).x, float_from_bits(first));
            EXPECT_EQ(mesh().positions.at(2), (Vec3{2, 1, 0}));
        }
    }
}

TEST_F(PlyImport, DamagedFilesAreRefused) {
    const std::string vertices = ply_header("ascii") + "0 0 0\n1 0 0\n1 1 0\n0 1 0\n";
    EXPECT_TRUE(refuses("a.ply", vertices, "truncated"));
    EXPECT_TRUE(refuses("a.ply", vertices + "4 0 1 2", "truncated"));
    EXPECT_TRUE(refuses("a.ply", vertices + "4 0 1 2 70000\n", "vertex 70000"));
    EXPECT_TRUE(refuses("a.ply", vertices.substr(0, 40), "header"));
    EXPECT_TRUE(
        refuses("a.ply", ply_header("binary_big_endian") + std::string(48, '\0') + '\3', "truncated"));
    EXPECT_TRUE(refuses("a.ply", corners, "ply"));
}

const std::string ply_square = "0 0 0\n1 0 0\n1 1 0\n0 1 0\n";

TEST_F(PlyImport, StripsKeepEveryTriangleAndItsWinding) {
    open("scan.ply",
         replaced(ply_header("ascii"), "face", "tristrips") + ply_square + "8 0 1 3 2 -1 0 1 2\n");
    EXPECT_EQ(mesh().triangles.size(), 3);
    EXPECT_EQ(area_facing_z(mesh()), 1.5);
    EXPECT_TRUE(opened.warnings.empty());
}

TEST_F(PlyImport, FacesKeepTheirOwnUvsImageAndColour) {
    const std::string header = replaced(
        replaced(ply_header("ascii"), "face 1", "face 2"), "end_header",
        "property list uchar float texcoord\nproperty int texnumber\nproperty int red\nproperty int green\n"
        "property int blue\ncomment TextureFile a.png\ncomment TextureFile b c.png\nend_header");
    open("scan.ply",
         header + ply_square + "3 0 1 2 6 0 0 1 0 1 1 0 255 0 0\n3 0 2 3 6 0.5 0.25 1 1 0 1 1 0 0 255\n");
    const std::uint32_t first = mesh().triangles.at(0)[0];
    const std::uint32_t second = mesh().triangles.at(1)[0];
    EXPECT_EQ(mesh().uvs[0].at(first), (Vec2{0, 1}));
    EXPECT_EQ(mesh().uvs[0].at(second), (Vec2{0.5F, 0.75F}));
    EXPECT_EQ(mesh().colors.at(first), (Vec4{1, 0, 0, 1}));
    EXPECT_EQ(mesh().colors.at(second), (Vec4{0, 0, 1, 1}));
    EXPECT_EQ(texture(material(node("scan").materials.at(mesh().slots.at(1))).base_color_texture).name,
              "b c");
}

TEST_F(PlyImport, BigEndianNumbers) {
    const std::string header =
        replaced(replaced(ply_header("binary_big_endian"), "float", "short"), " int ", " uchar ");
    open("scan.ply", header + raw<std::uint8_t>({1, 2, 255, 254, 0, 0}) + std::string(18, '\0') +
                         raw<std::uint8_t>({3, 0, 1, 2}));
    EXPECT_EQ(mesh().positions.at(0), (Vec3{258, -2, 0}));
}

using StlImport = ImportTest;

const std::string solid =
    "solid Part\nfacet normal 1 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
    "endloop\nendfacet\nendsolid Part\n";

TEST_F(StlImport, AnEmptySolidAndAWrongNormalAreIgnored) {
    const std::string shouted = replaced(replaced(solid, "vertex", "VERTEX"), "solid", "SOLID");
    for (const std::string& text : {solid + "solid Empty\nendsolid Empty\n", "\xEF\xBB\xBF" + shouted}) {
        const Scene& scene = open("part.stl", text);
        EXPECT_EQ(opened.inventory.meshes, 1);
        EXPECT_EQ(mesh().triangles.size(), 1);
        EXPECT_TRUE(mesh().normals.empty());
        EXPECT_EQ(scene.materials.at(0).base_color, splat(0.8F));
    }
}

TEST_F(StlImport, BinaryIsKnownByItsLengthAndCutFilesAreRefused) {
    const std::string binary = "solid" + std::string(75, ' ') + raw({1}) +
                               raw<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 2, 0}) + raw<std::uint16_t>({0});
    open("part.stl", binary + "\n");
    EXPECT_EQ(mesh().positions.at(2), (Vec3{0, 2, 0}));
    EXPECT_TRUE(refuses("a.stl", binary.substr(0, 120), "truncated"));
    EXPECT_TRUE(refuses("a.stl", solid.substr(0, 90), "truncated"));
    EXPECT_TRUE(refuses("a.stl", replaced(solid, "endloop", "vertex 1 1 0\nendloop"), "three vertices"));
    open("part.stl", binary + binary.substr(84));
    EXPECT_EQ(warnings_about("50 bytes after"), 1);
}

TEST_F(StlImport, BothConventionsForFacetColours) {
    const auto color_of = [&](std::string header, std::uint16_t word) {
        header.resize(80, ' ');
        open("part.stl", header + raw({1}) + raw<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0}) + raw({word}));
        return mesh().colors.at(0).xyz();
    };
    const std::string green = "COLOR=" + raw<std::uint8_t>({0, 255, 0, 255});
    EXPECT_TRUE(near(color_of("", 0x801f), {0, 0, 1}));
    EXPECT_TRUE(near(color_of(green, 0x001f), {1, 0, 0}));
    EXPECT_TRUE(near(color_of(green, 0x801f), {0, 1, 0}));
}

} // namespace
} // namespace raystack::test
