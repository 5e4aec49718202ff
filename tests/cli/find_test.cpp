#include "cli/program.h"

#include <gmock/gmock.h>

#include <cstring>

namespace raystack::test {

namespace {

using testing::HasSubstr;

using FindCommands = Program;

/// Looks straight at the quad from 3 away, so that it covers the middle 4 by 4 of 8 by 8 pixels.
const std::string facing_quad =
    " quad.obj --size 8x8 --spp 4 --look-from 0,0,3 --look-at 0,0,0 --fov 67.380135";

TEST_F(FindCommands, ALayerHoldsTheNumbersOrTheirColours) {
    const nlohmann::json report = run_json("layer" + facing_quad + " --value normals -o n.pfm");
    EXPECT_EQ(report["reached"], 16);
    const std::string bytes = read("n.pfm");
    std::array<float, 192> numbers{};
    std::memcpy(numbers.data(), bytes.data() + bytes.size() - sizeof numbers, sizeof numbers);
    EXPECT_EQ(std::ranges::count(numbers, 1.0F), 16);
    EXPECT_EQ(numbers[(3 * 8 + 3) * 3 + 2], 1);
    EXPECT_THAT(run("layer" + facing_quad + " --value t --log -o t.png").out, HasSubstr("logarithmic"));
}

TEST_F(FindCommands, ALayerOfNothingIsAnError) {
    const Outcome outcome = run("layer" + facing_quad + " --value nromal -o n.png");
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("no pixel watches nromal"));
    EXPECT_FALSE(files().contains("n.png"));
}

TEST_F(FindCommands, AWarpPartsAtTheQuadsEdge) {
    const nlohmann::json report = run_json("warp" + facing_quad + " --pixel 3,3 --value front");
    EXPECT_EQ(report["lane"], 27);
    EXPECT_EQ(report["lanes"][26]["value"]["value"], true);
    EXPECT_EQ(report["lanes"][0]["value"], nullptr);
    EXPECT_EQ(report["partings"][0]["lanes"].size(), 24U);
    EXPECT_THAT(run("warp" + facing_quad + " --pixel 3,3 --value nothing").err, HasSubstr("it has "));
}

TEST_F(FindCommands, AMissHasItsNumbers) {
    const std::string name =
        run_json("trace" + facing_quad + " --pixel 3,3")["samples"][0]["rays"][0]["object"];
    const nlohmann::json report = run_json("miss" + facing_quad + " --pixel 0,3 --object '" + name + "'");
    EXPECT_EQ(report["verdict"], "beside");
    EXPECT_EQ(report["point"][0], -1);
    EXPECT_EQ(run_json("miss" + facing_quad + " --pixel 3,3 --object '" + name + "'")["verdict"], "hit");
    EXPECT_THAT(run("miss" + facing_quad + " --pixel 0,3 --object teapot").err,
                HasSubstr("no object \"teapot\""));
    EXPECT_THAT(run("miss" + facing_quad + " --pixel 0,3 --ray 1 --object '" + name + "'").err,
                HasSubstr("from 0 to 0"));
}

TEST_F(FindCommands, OutliersAreNoFindingsAndEachIsTheSampleThatTraceShows) {
    const std::string noisy = " scenes/box.rscene --size 64x48 --spp 16";
    const nlohmann::json worst = run_json("scan" + noisy + " --outliers")["outliers"].at(0);
    const std::string pixel = worst["pixel"][0].dump() + "," + worst["pixel"][1].dump();
    const std::vector<double> rgb =
        run_json("trace" + noisy + " --pixel " + pixel)["samples"][worst["sample"].get<int>()]["value"];
    EXPECT_NEAR(worst["luminance"], 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2], 1e-4);
    EXPECT_EQ(worst["factor"]["name"], "emission");
    EXPECT_THAT(
        run("trace" + noisy + " --clamp 0.1 --pixel " + pixel + " --sample " + worst["sample"].dump()).out,
        HasSubstr("clamp_factor"));
}

} // namespace

} // namespace raystack::test
