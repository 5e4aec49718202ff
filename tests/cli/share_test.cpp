#include "cli/probe_program.h"

#include "capture/capture_file.h"

namespace raystack::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Sharing = ProbeProgram;

const std::string tiny = " --size 8x6 --spp 2 --pixel 4,3 ";

TEST_F(Sharing, APackedCaptureTracesAndRendersWithItsAssetsGone) {
    ASSERT_EQ(run("render quad.obj --size 8x6 --spp 2 -o model.pfm").code, 0);
    const nlohmann::json other = run_json("trace quad.obj" + tiny + "--pixel 3,2");
    run_json("trace quad.obj" + tiny + "--pack --image -o bug.rcapture");
    fs::remove(folder / "quad.obj");

    EXPECT_EQ(run_json("trace bug.rcapture --pixel 3,2").at("samples"), other.at("samples"));
    EXPECT_EQ(run("render bug.rcapture -o packed.pfm").code, 0);
    EXPECT_EQ(run("show bug.rcapture --save-image saved.pfm").code, 0);
    EXPECT_EQ(read("packed.pfm"), read("model.pfm"));
    EXPECT_EQ(read("saved.pfm"), read("model.pfm"));
}

TEST_F(Sharing, ThePackedSceneOfVersionThreeStillReplays) {
    const std::string fixture = source_path("tests/inspector/fixtures/version-3.rcapture");
    EXPECT_EQ(run_json("trace '" + fixture + "' --pixel 4,3").at("samples").size(), 2U);
}

TEST_F(Sharing, APlainCaptureHasItsSourcesAndSaysWhatItLacks) {
    run_json("trace quad.obj" + tiny + "-o plain.rcapture --csv values.csv --obj paths.obj");
    const Capture capture = load_capture(folder / "plain.rcapture");
    EXPECT_FALSE(capture.image);
    for (const Site& site : capture.sites)
        EXPECT_TRUE(site.line == 0 || capture.sources.contains(site.file)) << site.file;
    EXPECT_THAT(read("values.csv"), HasSubstr(",base_color,2,"));
    EXPECT_THAT(read("paths.obj"), HasSubstr("o sample_1\ng camera\nv "));

    EXPECT_THAT(run("render plain.rcapture -o x.png").err,
                HasSubstr("plain.rcapture: this capture holds no scene"));
    EXPECT_THAT(run("show plain.rcapture --save-image x.png").err, HasSubstr("holds no image"));
    EXPECT_THAT(run("trace quad.obj" + tiny + "--pack").err, HasSubstr("need -o"));
    EXPECT_THAT(run("trace quad.obj" + tiny + "--obj quad.obj").err, HasSubstr("would replace the model"));
}

TEST_F(Sharing, AProbeTakesTermsAndSavesBothRuns) {
    const Outcome outcome = run("probe --json --relay --terms thread:1 --against-program ./variant -o "
                                "a.rcapture --against-output b.rcapture -- ./subject");
    EXPECT_EQ(outcome.out, "{}\n");
    for (const char* name : {"a.rcapture", "b.rcapture"})
        EXPECT_THAT(load_capture(folder / name).program->request, testing::StartsWith("thread:1"));
    EXPECT_THAT(error_of("--terms pixel:x -- ./subject", 2), HasSubstr("cannot have \"pixel:x\""));
    EXPECT_THAT(error_of("--terms scan --thread 1 -- ./subject", 2), HasSubstr("whole choice"));
}

} // namespace
} // namespace raystack::test
