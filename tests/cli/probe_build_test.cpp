#include "cli/probe_program.h"

#include <cmath>

namespace raystack::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

using ProbeBuild = ProbeProgram;

constexpr const char* square_less_one = R"(#include <raystack/probe.h>
#include <cstdlib>
__global__ void square(raystack::Tracked<float> out, float x) {
    const float y = x * x - 1;
    RS_WATCH(y);
    out[0] = y;
}
int main(int, char** argv) {
    float* out;
    cudaMalloc(&out, sizeof *out);
    RS_LAUNCH(square, 1, 1, raystack::Tracked<float>(out, 1, "out"), std::strtof(argv[1], nullptr));
}
)";

TEST_F(ProbeBuild, BuildsSeveralFilesWithOddNamesAndFlags) {
    folder.write("my headers/base.h", "constexpr int base = 40;");
    folder.write("@it's $a; b.cu", "#include <raystack/probe.h>\n#include <base.h>\n"
                                   "__global__ void add(int n) { RS_WATCH(base + n + TWO); }\n"
                                   "void go(int n) { RS_LAUNCH(add, 1, 1, n); }");
    folder.write("main.cpp", "void go(int);\nint main(int count, char**) { go(count); }");
    const json report =
        probe(R"(-I 'my headers' -DONE=1 '@it'\''s $a; b.cu' main.cpp --flag=-DTWO=2*ONE --debug -- a b)");
    EXPECT_EQ(report.at("device"), "cpu");
    EXPECT_EQ(report.at("values").at(0).at("value"), 40 + 3 + 2);
    EXPECT_THAT(report.at("values").at(0).at("file").get<std::string>(), HasSubstr("@it's $a; b.cu"));
}

TEST_F(ProbeBuild, AFusedMultiplyAddSetsReleaseApartFromDebug) {
    folder.write("square.cu", square_less_one);
#ifdef __x86_64__
    const std::string fuse = " --flag=-ffp-contract=fast --flag=-mfma";
#else
    const std::string fuse = " --flag=-ffp-contract=fast";
#endif
    // (1 + e)^2 - 1 = 2e + e^2, and rounding the square loses e^2.
    const json first = probe("square.cu --against debug" + fuse + " -- 0x1.0008p0", 1).at("first");
    const double e = std::ldexp(1, -13);
    EXPECT_EQ(first.at("a"), 2 * e + e * e);
    EXPECT_EQ(first.at("b"), 2 * e);
    EXPECT_EQ(first.at("ulps"), e * e / std::ldexp(2 * e, -23));
    EXPECT_EQ(first.at("line"), 5);
}

TEST_F(ProbeBuild, SaysWhetherProbingChangedTheResult) {
    folder.write("square.cu", square_less_one);
    const Outcome outcome = run("probe square.cu --against disabled --flag=-O0 -- 3");
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("Array out: equal"));
    EXPECT_THAT(outcome.out, HasSubstr("Probing did not change the result."));
}

TEST_F(ProbeBuild, ACompileErrorHasItsPlaceAndAHint) {
    folder.write("in a header.h", "\n\nvoid f() { cudaGraphLaunch(0, 0); }");
    folder.write("outside.cu", "#include \"in a header.h\"");
    const json outside = probe("outside.cu", 2).at("error");
    EXPECT_EQ(outside.at("file"), "in a header.h");
    EXPECT_EQ(outside.at("line"), 3);
    EXPECT_THAT(outside.at("message").get<std::string>(), HasSubstr("--device cuda"));

    folder.write("chevrons.cu", "__global__ void k() {}\nint main() { k<<<1, 1>>>(); }");
    EXPECT_THAT(error_of("chevrons.cu", 2),
                testing::AllOf(HasSubstr("chevrons.cu:2"), HasSubstr("RS_LAUNCH")));
    folder.write("unlinked.cu", "void absent();\nint main() { absent(); }");
    EXPECT_THAT(error_of("unlinked.cu", 2), HasSubstr("absent"));
}

TEST_F(ProbeBuild, AMissingCompilerOrGpuIsAFailure) {
    folder.write("a.cu", "");
    EXPECT_THAT(error_of("a.cu --device cuda", 3), HasSubstr("CUDA device"));
    EXPECT_THAT(error_of("a.cu --against cpu", 3), HasSubstr("CUDA device"));
    environment = "CXX=./no-such-compiler";
    EXPECT_THAT(error_of("a.cu", 3), HasSubstr("no-such-compiler"));
}

} // namespace
} // namespace raystack::test
