#include "cli/program.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace raystack::test {
namespace {

class BadInput : public Program {
protected:
    /// In both forms of output: that exit code, one message that names the culprit, and no new file.
    void expect_refused(const std::string& arguments, const std::string& culprit, int code = 2) const {
        SCOPED_TRACE(arguments);
        const auto before = files();
        const Outcome plain = run(arguments);
        EXPECT_EQ(plain.code, code);
        EXPECT_EQ(plain.out, "");
        EXPECT_EQ(std::ranges::count(plain.err, '\n'), 1) << plain.err;
        EXPECT_NE(plain.err.find(culprit), std::string::npos) << plain.err;

        const nlohmann::json error = run_json(arguments, code).at("error");
        EXPECT_EQ("raystack: " + error.at("message").get<std::string>() + "\n", plain.err);
        EXPECT_TRUE(error.contains("file") && error.contains("line"));
        EXPECT_EQ(files(), before);
    }
};

TEST_F(BadInput, AMissingTruncatedOrWrongFile) {
    folder.write("cut.rscene", read("scenes/box.rscene").substr(0, 700));
    folder.write("cut.glb", std::string("glTF\2\0\0\0\0\1\0\0", 12));
    folder.write("picture.obj", read("scenes/textures/checker.png"));
    folder.write("empty.rscene", "");
    for (const std::string file : {"missing.rscene", "missing.glb", "cut.rscene", "cut.glb", "picture.obj",
                                   "empty.rscene", "scenes/textures/checker.png", "scenes"}) {
        for (const char* command : {"render -o a.png ", "trace --pixel 0,0 -o a.rcapture ", "scan ", "info ",
                                    "import -o a.rscene ", "show "})
            expect_refused(command + file, file);
    }
    expect_refused("render quad.obj -o a.png --env missing.exr", "missing.exr");
}

TEST_F(BadInput, AMistakeInASceneHasItsFileAndLine) {
    folder.write("typo.rscene",
                 "{\"format\": \"raystack-scene\", \"version\": 1,\n\"settings\": {\"sp\": 4}}");
    const nlohmann::json error = run_json("info typo.rscene", 2).at("error");
    EXPECT_EQ(error.at("file"), "typo.rscene");
    EXPECT_EQ(error.at("line"), 2);
}

TEST_F(BadInput, ATruncatedCaptureOrAMissingSample) {
    run_json("trace quad.obj --spp 2 --pixel 640,360 -o whole.rcapture");
    folder.write("cut.rcapture", read("whole.rcapture").substr(0, 200));
    expect_refused("show cut.rcapture", "truncated");
    expect_refused("show whole.rcapture --sample 2", "sample 2");
    expect_refused("trace quad.obj --spp 2 --pixel 0,0 --sample 2 -o a.rcapture", "--sample");
}

TEST_F(BadInput, APixelOutsideTheImage) {
    for (const std::string pixel : {"8,0", "0,6", "-1,0", "2147483647,0"})
        expect_refused("trace quad.obj --size 8x6 -o a.rcapture --pixel " + pixel,
                       pixel + " is outside the 8x6 image");
    expect_refused("trace quad.obj --region 2,1,3,4 --pixel 5,1",
                   "outside the region that is rendered, which runs from 2,1 to 4,4");
}

TEST_F(BadInput, CudaWithoutAGpu) {
    for (const std::string command : {"render -o a.png", "trace --pixel 0,0 -o a.rcapture", "scan"})
        expect_refused(command + " quad.obj --device cuda", "CUDA", 3);
}

TEST_F(BadInput, AnOutputThatCannotBeWritten) {
    std::filesystem::create_directory(folder / "folder.png");
    for (const std::string output : {"missing/a.png", "quad.obj/a.png", "folder.png", "a.jpeg", "a"})
        expect_refused("render quad.obj -o " + output, output);
    expect_refused("trace quad.obj --pixel 0,0 -o missing/a.rcapture", "missing/a.rcapture");
    expect_refused("trace quad.obj --pixel 0,0 -o a.png", ".rcapture");
    expect_refused("import quad.obj -o missing/a.rscene", "missing/a.rscene");
    expect_refused("import quad.obj -o quad.obj", ".rscene");
}

TEST_F(BadInput, AFailureLeavesAnOlderOutputAlone) {
    folder.write("a.png", "older");
    expect_refused("render missing.obj -o a.png", "missing.obj");
    EXPECT_EQ(read("a.png"), "older");
}

TEST_F(BadInput, AFlagWithABadValue) {
    for (const std::string flag : {"--size 0x4",
                                   "--size 4",
                                   "--size 99999x4",
                                   "--spp 0",
                                   "--spp many",
                                   "--depth -1",
                                   "--seed 4294967296",
                                   "--stack 0",
                                   "--stack 65",
                                   "--device metal",
                                   "--integrator photon",
                                   "--env 1,1",
                                   "--env -1,0,0",
                                   "--fov 180",
                                   "--fov nan",
                                   "--exposure bright",
                                   "--tonemap sepia",
                                   "--camera nobody",
                                   "--look-from 1,2",
                                   "--cpu-threads -1",
                                   "--launch-size 0",
                                   "--region 1,2,3",
                                   "--region 0,0,0,4",
                                   "--region -1,0,4,4",
                                   "--region 1,1,2147483647,4",
                                   "--region 0,700,4,21",
                                   "--colour"})
        expect_refused("render quad.obj -o a.png " + flag, flag.substr(0, flag.find(' ')));
    expect_refused("render quad.obj -o a.png --block 64x64", "64x64");
    expect_refused("render quad.obj -o a.png --look-from 1,2,3 --look-at 1,2,3", "look");
}

TEST_F(BadInput, AMissingArgumentOrCommand) {
    expect_refused("render quad.obj", "--output");
    expect_refused("trace quad.obj", "--pixel");
    expect_refused("info", "SCENE");
    EXPECT_EQ(run("").code, 2);
    expect_refused("info ''", "SCENE is empty");
    expect_refused("--device cpu", "name a command");
}

TEST_F(BadInput, AStrayWordIsNamed) {
    expect_refused("draw quad.obj", R"("draw" is not a command)");
    expect_refused("render quad.obj -o a.png --sp 3", "unknown flag --sp;");
    expect_refused("render quad.obj --out a.png", "unknown flag --out;");
    expect_refused("render quad.obj -o a.png --look-from 1 2 3", R"(unexpected argument "2")");
    EXPECT_EQ(run("info quad.obj --spp").err, "raystack: --spp needs a value; see raystack info --help\n");
}

#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__)
TEST_F(BadInput, AProcessorWithoutAvx2IsToldSo) {
    environment = "qemu-x86_64 -cpu Nehalem";
    if (run("--version").code == 127) GTEST_SKIP() << "qemu-x86_64 is not installed";
    expect_refused("info quad.obj", "lacks AVX2", 3);
}
#endif

} // namespace
} // namespace raystack::test
