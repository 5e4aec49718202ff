#include "cli/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cstring>

namespace raystack::test {
namespace {

using testing::HasSubstr;

using CompareCommand = Program;

const std::string small_box = "compare scenes/box.rscene --size 48x32 ";

std::string planted_kernel() {
    return " --integrator '" + source_path("tests/cli/fixtures/compared.cu").string() + "' ";
}

/// The quad covers the middle 4 by 4 of 8 by 8 pixels.
std::string fragile_quad() {
    return "compare quad.obj --size 8x8 --spp 4 --look-from 0,0,3 --look-at 0,0,0 --fov 67.380135 --env "
           "1,1,1 "
           "--set fragile_object=0" +
           planted_kernel();
}

TEST_F(CompareCommand, ANoisyIntegratorPassesAndEachPlantedBiasIsCaught) {
    const std::string command = small_box + "--spp 256 --against path" + planted_kernel();
    for (const char* seed : {"0", "1", "2"}) {
        const nlohmann::json report = run_json(command + "--seed " + seed);
        EXPECT_EQ(report["biased"], false);
        EXPECT_LT(report["frame"]["least_bias"], 0.03);
    }

    const nlohmann::json tinted = run_json(command + "--set tint=1,1,1.04", 1)["frame"];
    EXPECT_EQ(tinted["channel"], 2);
    EXPECT_LT(tinted["low"][2], 1.04);
    EXPECT_GT(tinted["high"][2], 1.04);
    EXPECT_EQ(run_json(command + "--set tint=1,1,1.04 --tolerance 0.05")["biased"], false);
    EXPECT_LT(run_json(command + "--set weighs_survivors=false", 1)["frame"]["high"][0], 1);
    EXPECT_GT(run_json(command + "--spp 32 --set has_cosine=false", 1)["regions"][0]["ratio"][0], 1);

    const nlohmann::json dim = run_json(command + "--set dim_object=2 --set dim_factor=0.6", 1)["regions"][0];
    EXPECT_EQ(dim["object"], "back-wall");
    EXPECT_GT(dim["ratio"][0], 0.55); // its tiles hold other objects too
    EXPECT_LT(dim["ratio"][0], 0.9);
    EXPECT_THAT(run(command + "--spp 32 --set nan_object=8").out, HasSubstr("not finite"));
}

TEST_F(CompareCommand, ThePathTracerIsItsOwnReferenceUntilItIsClamped) {
    const nlohmann::json same = run_json(small_box + "--spp 40 --against path");
    EXPECT_EQ(same["spp"], 64);
    EXPECT_EQ(same["frame"]["ratio"], nlohmann::json({1, 1, 1}));
    const Outcome clamped = run(small_box + "--spp 32 --against path --clamp 0.1 -o map.png");
    EXPECT_EQ(clamped.code, 1);
    EXPECT_THAT(clamped.out, HasSubstr("Biased in"));
    EXPECT_TRUE(files().contains(folder / "map.png"));
}

TEST_F(CompareCommand, NamesTheBranchThatAFusedMultiplyAddFlips) {
    const nlohmann::json report = run_json(fragile_quad() + "--against fused --causes all -o map.pfm", 1);
    EXPECT_EQ(report["differing"], 16);
    ASSERT_EQ(report["causes"].size(), 1U);
    const nlohmann::json& cause = report["causes"][0];
    EXPECT_EQ(cause["count"], 16);
    EXPECT_EQ(cause["message"], "above flips at compared.cu:19");
    EXPECT_EQ(cause["last"]["name"], "height");
    EXPECT_EQ(cause["last"]["ulps"], 1);

    const std::string bytes = read("map.pfm");
    std::array<float, 192> numbers{};
    std::memcpy(numbers.data(), bytes.data() + bytes.size() - sizeof numbers, sizeof numbers);
    EXPECT_EQ(std::ranges::count(numbers, 0.75F), 3 * 16);

    const Outcome pixel = run(fragile_quad() + "--against fused --pixel 3,3 --sample 2");
    EXPECT_EQ(pixel.code, 1);
    EXPECT_THAT(pixel.out, HasSubstr("4 samples differ, from sample 0 on"));
    EXPECT_THAT(pixel.out, HasSubstr("in sample 2: above flips at compared.cu:19"));
    EXPECT_EQ(run_json(fragile_quad() + "--against fused --pixel 0,0")["equal"], true);
    EXPECT_EQ(run_json(fragile_quad() + "--against fused --causes 3", 1)["explained"], 3);
    EXPECT_EQ(run_json(fragile_quad() + "--against fused --tolerance 0.8")["equal"], true);
}

TEST_F(CompareCommand, EqualBuildsAreEqual) {
    const nlohmann::json report = run_json(small_box + "--spp 2 --against strict,cpu");
    EXPECT_EQ(report["equal"], true);
    EXPECT_THAT(report["warnings"][0], HasSubstr("the same build"));
}

TEST_F(CompareCommand, RefusesWhatMakesNoSense) {
    for (const char* flags :
         {"", "--against ''", "--against release", "--against path,fused", "--against path --pixel 1,1",
          "--against cpu --sample 1", "--against cpu --pixel 99,0", "--against cpu --causes some",
          "--against cpu -o map.txt"})
        EXPECT_TRUE(run_json(small_box + flags, 2).contains("error")) << flags;
    EXPECT_TRUE(run_json(small_box + "--against cuda", 3).contains("error"));
}

} // namespace
} // namespace raystack::test
