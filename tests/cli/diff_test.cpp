#include "cli/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace raystack::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using namespace std::string_literals;

class Diff : public Program {
protected:
    void trace(const std::string& flags) const {
        ASSERT_EQ(run("trace scenes/box.rscene --size 32x32 --pixel 16,20 --spp 2 " + flags).code, 0);
    }
};

TEST_F(Diff, ALaunchShapeChangesNoCaptureAndASeedDoes) {
    trace("-o a.rcapture");
    trace("-o block.rcapture --block 4x2");
    trace("-o seed.rcapture --seed 1");
    const json same = run_json("diff a.rcapture block.rcapture");
    EXPECT_EQ(same.at("equal"), true);
    EXPECT_EQ(same.at("first"), nullptr);
    EXPECT_GT(same.at("compared"), 0);

    const json first = run_json("diff a.rcapture seed.rcapture", 1).at("first");
    EXPECT_NE(first.at("a"), first.at("b"));
    EXPECT_EQ(first.at("sample"), 0);
    EXPECT_GT(first.at("ulps"), 0);
    EXPECT_THAT(run("diff a.rcapture seed.rcapture").out, HasSubstr(":" + first.at("line").dump()));
}

TEST_F(Diff, OnePictureIsEqualInEveryPpmForm) {
    folder.write("text.ppm", "P3 # two pixels\n2 1\n# of eight bits\n255\n255 0 51\n0 102 0");
    folder.write("bytes.ppm", "P6\n2 1\n255\n\xff\0\x33\0\x66\0"s);
    folder.write("wide.ppm", "P6 2 1 65535\n\xff\xff\0\0\x33\x33\0\0\x66\x66\0\0"s);
    folder.write("five.ppm", "P3 2 1 5 5 0 1 0 2 0\n");
    for (const std::string other : {"bytes.ppm", "wide.ppm", "five.ppm"})
        EXPECT_EQ(run_json("diff text.ppm " + other).at("differing"), 0);
}

TEST_F(Diff, ImagesGiveTheCountTheFirstAndTheLargest) {
    folder.write("a.ppm", "P3 2 2 8  0 0 0  0 0 0  0 0 0  0 0 0");
    folder.write("b.ppm", "P3 2 2 8  0 0 0  0 1 0  0 0 4  0 0 0");
    const json report = run_json("diff a.ppm b.ppm", 1);
    EXPECT_EQ(report.at("differing"), 2);
    EXPECT_EQ(report.at("first").at("pixel"), json({1, 0}));
    EXPECT_EQ(report.at("first").at("b"), 1 / 8.0);
    EXPECT_EQ(report.at("largest").at("pixel"), json({0, 1}));
    EXPECT_EQ(report.at("largest").at("difference"), 4 / 8.0);
    EXPECT_EQ(run_json("diff a.ppm b.ppm --tolerance 0.125", 1).at("differing"), 1);
    EXPECT_EQ(run_json("diff a.ppm b.ppm --tolerance 0.5").at("equal"), true);

    folder.write("c.ppm", "P3 1 1 8  0 0 0");
    EXPECT_THAT(run("diff a.ppm c.ppm").out, HasSubstr("2x2 in A and 1x1 in B"));
    EXPECT_EQ(run_json("diff a.ppm c.ppm", 1).at("first").at("b"), json({1, 1}));
}

TEST_F(Diff, AnExrEqualsThePfmOfTheSameRender) {
    for (const std::string name : {"a.exr", "a.pfm"})
        ASSERT_EQ(run("render scenes/box.rscene --size 8x8 --spp 1 -o " + name).code, 0);
    EXPECT_EQ(run_json("diff a.exr a.pfm").at("size").at("b"), json({8, 8}));
}

TEST_F(Diff, BadInputNamesItsFile) {
    trace("-o a.rcapture");
    folder.write("a.ppm", "P3 1 1 255 0 0 0");
    folder.write("cut.ppm", "P6 100 100 255\nabc");
    folder.write("word.ppm", "P3 1 1 255 0 x 0");
    folder.write("huge.ppm", "P3 99999 99999 255 0");
    folder.write("cut.rcapture", read("a.rcapture").substr(0, 50));
    for (const std::string file : {"cut.ppm", "word.ppm", "huge.ppm", "cut.rcapture", "none.png", "quad.obj"})
        EXPECT_EQ(run_json("diff a.ppm " + file, 2).at("error").at("file"), file);
    EXPECT_EQ(run_json("diff a.rcapture a.ppm", 2).at("error").at("file"), "a.ppm");
    EXPECT_THAT(run("diff a.ppm a.ppm --tolerance -1").err, HasSubstr("--tolerance"));
    EXPECT_EQ(run("diff a.ppm").code, 2);
}

} // namespace
} // namespace raystack::test
