#include "cli/program.h"

#include "capture/capture_file.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace raystack::test {
namespace {

class KernelProgram : public Program {
protected:
    const std::string faulty = source_path("tests/cli/fixtures/faulty.cu");
    const std::string with_faulty =
        " quad.obj --look-from 0,0,5 --size 8x8 --spp 1 --integrator '" + faulty + "' ";

    /// From now on, compiling would leave the file `compiled`.
    void watch_the_compiler() {
        const std::filesystem::path compiler =
            folder.write("compiler", "#!/bin/sh\ntouch compiled\nexit 1\n");
        std::filesystem::permissions(compiler, std::filesystem::perms::owner_all);
        environment = "CXX=./compiler";
    }
};

TEST_F(KernelProgram, ASyntaxErrorIsListedWithItsLine) {
    folder.write("mine.cu", "#include <raystack/kernel.h>\n"
                            "RS_DEVICE raystack::Color integrate(raystack::Context&, raystack::Ray) {\n"
                            "    return {1, 1, one};\n}\n");
    const nlohmann::json report = run_json("render quad.obj --integrator mine.cu -o out.png", 2);
    EXPECT_EQ(report["error"]["file"], (folder / "mine.cu").string());
    EXPECT_EQ(report["error"]["line"], 3);
    EXPECT_EQ(report["diagnostics"][0]["severity"], "error");
    EXPECT_THAT(report["diagnostics"][0]["message"], testing::HasSubstr("one"));
    EXPECT_FALSE(exists(folder / "out.png"));
}

TEST_F(KernelProgram, AnEndlessLoopIsStoppedAndItsRecordsShown) {
    const nlohmann::json report =
        run_json("render" + with_faulty + "--set fault=1 --time-limit 0.25 -o out.png", 3);
    EXPECT_THAT(report["error"]["message"], testing::HasSubstr("endless loop"));
    EXPECT_EQ(report["error"]["file"], faulty);
    EXPECT_EQ(report["error"]["line"], 20);
    EXPECT_EQ(report["records"].back()["text"], "left = 1");
    EXPECT_GE(report["pixel"][0], 4);
    EXPECT_GE(report["pixel"][1], 4);
}

TEST_F(KernelProgram, ACrashIsNamedWithTheLastRecords) {
    for (const auto& [fault, cause] : {std::pair(2, "illegal address"),
                                       {3, "divided an integer by zero"},
                                       {4, "overflowed the call stack"}}) {
        const Outcome outcome =
            run("trace" + with_faulty + "--pixel 6,5 -o last.rcapture --set fault=" + std::to_string(fault));
        EXPECT_EQ(outcome.code, 3);
        EXPECT_THAT(outcome.err,
                    testing::AllOf(testing::HasSubstr(cause), testing::HasSubstr("faulty.cu:18: "),
                                   testing::HasSubstr("sample 0 of pixel 6,5"),
                                   testing::HasSubstr("count = " + std::to_string(fault * 100))));
        EXPECT_EQ(load_capture(folder / "last.rcapture").pixel, (Pixel{6, 5}));
    }
    EXPECT_EQ(run_json("trace" + with_faulty + "--pixel 1,1 --set fault=2")["value"][0], 0.5);
}

TEST_F(KernelProgram, WhatItPrintsStaysOutOfTheJson) {
    const Outcome outcome = run("render" + with_faulty + "--region 6,5,1,1 --set fault=5 -o out.png --json");
    EXPECT_EQ(outcome.err, "count is 500\n");
    EXPECT_EQ(nlohmann::json::parse(outcome.out)["spp"], 1);
}

TEST_F(KernelProgram, AValueThatWouldDoNothingIsRefused) {
    for (const auto& [flag, complaint] :
         {std::pair("--set falt=1", R"(no parameter "falt"; it has fault, zero)"),
          {"--set fault=9", "from 0 to 5, not 9"},
          {"--set fault=0.5", "a whole number"},
          {"--set fault", "NAME=VALUE"},
          {"--build quick", "strict, fused or fast"}})
        EXPECT_THAT(run_json("render" + with_faulty + flag + " -o out.png", 2)["error"]["message"],
                    testing::HasSubstr(complaint));
}

TEST_F(KernelProgram, OneThatAFileRefersToRunsOnlyByAgreement) {
    run_json("import" + with_faulty + "--set zero=7 -o scene.rscene");
    const nlohmann::json value =
        run_json("trace" + with_faulty + "--pixel 1,1 --pack -o packed.rcapture")["value"];
    EXPECT_THAT(read("scene.rscene"), testing::HasSubstr(R"("parameters": {"zero": 7})"));
    for (const std::string file : {"scene.rscene", "packed.rcapture"})
        EXPECT_EQ(run_json("trace " + file + " --pixel 1,1 --allow-kernel")["value"], value);

    watch_the_compiler();
    for (const std::string file : {"scene.rscene", "packed.rcapture"}) {
        for (const std::string command :
             {"render -o out.png ", "trace --pixel 1,1 ", "scan ", "scan --build debug "}) {
            const nlohmann::json error = run_json(command + file, 2)["error"];
            EXPECT_THAT(error["message"], testing::HasSubstr("--allow-kernel"));
            EXPECT_EQ(error["file"], faulty);
        }
        EXPECT_EQ(run_json("info " + file)["triangles"], 2);
        run_json("render " + file + " --integrator path -o out.png");
    }
    EXPECT_FALSE(exists(folder / "compiled"));
    run_json("render scene.rscene --allow-kernel -o out.png", 2);
    EXPECT_TRUE(exists(folder / "compiled"));
}

TEST_F(KernelProgram, NeedsACompilerOnlyOnceAKernelIsUsed) {
    environment = "CXX=no-such-compiler";
    run_json("render quad.obj --size 8x8 -o out.png");
    EXPECT_THAT(run_json("render" + with_faulty + "-o out.png", 3)["error"]["message"],
                testing::HasSubstr(R"("no-such-compiler" was not found; install g++)"));
}

using RaylessKernel = Program;

TEST_F(RaylessKernel, StillShowsItsValues) {
    folder.write("flat.cu", R"(#include <raystack/kernel.h>
RS_DEVICE raystack::Color integrate(raystack::Context&, raystack::Ray) {
    const int answer = 6 * 7;
    RS_WATCH(answer);
    return {};
})");
    const std::string trace = "trace quad.obj --integrator flat.cu --pixel 1,1 --spp 1 --sample 0";
    EXPECT_THAT(run(trace).out, testing::ContainsRegex("answer +42"));
    EXPECT_EQ(run_json(trace)["samples"][0]["values"].back()["value"], 42);
}

} // namespace
} // namespace raystack::test
