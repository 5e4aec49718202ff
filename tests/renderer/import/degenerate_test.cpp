// Geometry that is hard or broken gives the right picture or a warning.
#include "fbx_collada_writer.h"
#include "gltf_writer.h"

namespace raystack::test {
namespace {

class Degenerate : public ImportTest {
protected:
    /// Of a grey Lambertian model under a white sky, which is 0.8 where the model is flat.
    float middle_pixel() {
        opened.scene.environment = {};
        return render_opened().at(8, 6).y;
    }

    /// A polygon in the plane z = 0.
    const MeshData& open_polygon(const std::vector<std::array<int, 2>>& points, int offset = 0) {
        std::string text;
        std::string face = "f";
        for (std::size_t i = 0; i < points.size(); ++i) {
            text += "v " + std::to_string(points[i][0] + offset) + " " +
                    std::to_string(points[i][1] + offset) + " 0\n";
            face += " " + std::to_string(i + 1);
        }
        open("model.obj", text + face + "\n");
        return mesh();
    }
};

TEST_F(Degenerate, BadTrianglesLeaveTheGoodOnesAlone) {
    const std::string square =
        "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvn 0 0 0\nf 1//1 2//1 3//1 4//1\nf 1 1 2\nf 3 3 3 3\n";
    for (const std::string value : {"nan", "inf", "1e39", "1e20"}) {
        const std::string text = replaced(square + "v @ 0 0\nf 1 2 5\n", "@", value);
        open("model.obj", text + "f 1 2 5 3 4\n");
        EXPECT_GE(warnings_about("not drawn"), 1) << value;
        open("model.obj", text);
        EXPECT_NEAR(middle_pixel(), 0.8, 0.2) << value;
        EXPECT_LT(middle_pixel(), 1) << value;
    }
    open("model.obj", "v 0 0 0\nv 1 1 1\nv 2 2 2\nf 1 2 3\n");
    EXPECT_EQ(middle_pixel(), 1);
    EXPECT_EQ(warnings_about("none of its triangles has an area"), 1);
}

TEST_F(Degenerate, AMirroredNodeShowsAndAFlattenedOneIsNamed) {
    Gltf file;
    for (const std::string scale : {"-1,1,1", "0,0,0", "1,0,1", "1e30,1e30,1e30"}) {
        file.rest = R"("nodes":[{"mesh":0,"scale":[)" + scale + "]}]";
        open("model.gltf", file.text());
        opened.scene.materials.at(0).base_color = {};
        const bool shows = middle_pixel() < 0.5F;
        EXPECT_EQ(shows, scale == "-1,1,1") << scale;
        EXPECT_EQ(warnings_about("is left out"), shows ? 0 : 1) << scale;
    }
}

TEST_F(Degenerate, AnEmptyFileOfEachFormatShowsTheSky) {
    for (const auto& [name, text] : std::initializer_list<std::pair<const char*, std::string>>{
             {"a.gltf", R"({"asset":{"version":"2.0"}})"},
             {"a.dae", collada("", "")},
             {"a.fbx", fbx("", "")},
             {"a.obj", "v 0 0 0\n"},
             {"a.ply", "ply\nformat ascii 1.0\nelement vertex 0\nend_header\n"},
             {"a.stl", "solid Empty\nendsolid Empty\n"},
             {"a.stl", std::string(84, '\0')}}) {
        open(name, text);
        EXPECT_EQ(middle_pixel(), 1) << name;
        EXPECT_EQ(warnings_about("no triangles"), 1) << name;
    }
}

TEST_F(Degenerate, AModelFarFromTheOriginShowsAndIsWarnedOfWhereDetailGoes) {
    for (const int offset : {10'000, 5'000'000}) {
        open_polygon({{0, 0}, {10, 0}, {10, 10}, {0, 10}}, offset);
        opened.scene.materials.at(0).base_color = {};
        EXPECT_EQ(middle_pixel(), 0) << offset;
        EXPECT_EQ(warnings_about("from the origin"), offset > 10'000 ? 1 : 0) << offset;
    }
}

TEST_F(Degenerate, AMissingEmissionImageMakesNoLamp) {
    folder.write("m.mtl", "newmtl Dial\nKd 0 0 0\nmap_Ke gone.png\n");
    open("model.obj", "mtllib m.mtl\nusemtl Dial\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
    EXPECT_EQ(middle_pixel(), 0);
}

TEST_F(Degenerate, ConcavePolygonsAreFilledExactlyFromAnyCorner) {
    using Points = std::vector<std::array<int, 2>>;
    const Points dart{{0, 0}, {2, 1}, {4, 0}, {2, 3}};
    const Points comb{{0, 0}, {2, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1},
                      {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};
    const Points frame{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
    for (auto [points, area] : {std::pair(dart, 4), std::pair(comb, 11), std::pair(frame, 8)}) {
        for (std::size_t start = 0; start < points.size(); ++start) {
            std::ranges::rotate(points, points.begin() + 1);
            const MeshData& filled = open_polygon(points, start % 2 == 0 ? 0 : 1'000'000);
            EXPECT_EQ(area_facing_z(filled), area);
            for (const auto& triangle : filled.triangles)
                EXPECT_GE(area_facing_z({.positions = filled.positions, .triangles = {triangle}}), 0)
                    << area << " from " << start;
            EXPECT_TRUE(opened.warnings.empty());
        }
    }
}

} // namespace
} // namespace raystack::test
