// Each text format under the names, encodings and locales that people have.
#include "fbx_collada_writer.h"
#include "gltf_writer.h"

#include "compile/extent.h"

#include <clocale>
#include <cstdlib>

namespace raystack::test {
namespace {

class SavedForms : public ImportTest {
protected:
    /// Each reaches to x = 1.5.
    static std::vector<std::pair<std::string, std::string>> samples() {
        Gltf file;
        file.rest = R"("nodes":[{"mesh":0,"translation":[0.5,0,0]}])";
        return {
            {"GLTF", replaced(file.text(), ",\"b", ",\n\"b")},
            {"OBJ", "v 0 0 0\nv 1.5 0 0\nv 0 1 0\nf 1 2 3\n"},
            {"PLY",
             "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
             "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1.5 0 0\n0 1 0\n3 0 "
             "1 2\n"},
            {"STL", "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 1 "
                    "0\nendloop\nendfacet\nendsolid\n"},
            {"FBX", replaced(fbx(object(R"(Model: 2, "Model::M", "Mesh")", ""), links({{2, 0}, {1, 2}})),
                             "2.54", "1.5")},
            {"DAE",
             collada("", "<node><translate>141.0 0 0</translate><instance_geometry url='#a'/></node>")}};
    }

    float reach_of(const std::string& extension, const std::string& bytes) {
        return measure(open("Мои модели/椅子 1." + extension, bytes)).bounds.high.x;
    }

    void TearDown() override {
        std::setlocale(LC_ALL, "C");
        unsetenv("LOCPATH");
    }
};

TEST_F(SavedForms, AnyNameLineEndOrByteOrderMark) {
    for (const auto& [extension, text] : samples())
        for (const std::string& bytes :
             {text, replaced(text, "\n", "\r\n"), "\xEF\xBB\xBF" + text, utf16(text, false)})
            EXPECT_NEAR(reach_of(extension, bytes), 1.5, 1e-5) << extension;
}

TEST_F(SavedForms, ATextureIsFoundInAnyCaseOfAnyScript) {
    folder.write("текстуры/äpfel.png", image_of_width(2));
    folder.write("m.mtl", "newmtl A\nmap_Kd Текстуры\\ÄPFEL.PNG\n");
    EXPECT_TRUE(open("a.obj", "mtllib m.mtl\nusemtl A\n" + samples()[1].second).textures.at(0).asset);
}

TEST_F(SavedForms, ALocaleWithADecimalCommaChangesNothing) {
    SKIP_WITHOUT(std::filesystem::path("/usr/share/i18n/locales/de_DE"));
    const std::string command = "localedef -i de_DE -f UTF-8 '" + (folder / "de_DE.UTF-8").string() + "'";
    ASSERT_EQ(std::system(command.c_str()), 0); // NOLINT(bugprone-command-processor)
    setenv("LOCPATH", folder.path().c_str(), 1);
    ASSERT_NE(std::setlocale(LC_ALL, "de_DE.UTF-8"), nullptr);
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");

    for (const auto& [extension, text] : samples())
        EXPECT_NEAR(reach_of(extension, text), 1.5, 1e-5) << extension;
    folder.write("m.mtl", "newmtl A\nKd 0.25 0.25 0.25\nmap_Kd a.pfm\n");
    folder.write("a.pfm", replaced(image_of_width(1), "-1", "-0.5"));
    EXPECT_TRUE(open("a.obj", "mtllib m.mtl\nusemtl A\n" + samples()[1].second).textures.at(0).asset);
    EXPECT_EQ(material("a").base_color, splat(0.25F));
}

} // namespace
} // namespace raystack::test
