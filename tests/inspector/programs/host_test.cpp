#include "inspector/programs/probed.h"

#include "analysis/samples.h"
#include "capture/capture_file.h"
#include "report/json_report.h"
#include "report/text_report.h"
#include "support/error.h"
#include "support/file.h"
#include "support/version.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <random>

namespace raystack::test {
namespace {

using testing::HasSubstr;

class HostCode : public testing::Test {
protected:
    Ran run(const std::string& variables) const {
        return run_shell(fmt::format("cd '{}' && {} '{}'", folder.path().string(), variables,
                                     built_program("host_only").string()));
    }

    /// Whether the text builds after the header and a Tracked array `x`.
    bool compiles(const std::string& statements) const {
        const auto source = folder.write(
            "use.cpp",
            "#include <raystack/probe/tracked.h>\nvoid f(raystack::Tracked<float> x) {" + statements + "}");
        return run_shell(fmt::format("c++ -std=c++17 -fsyntax-only -I'{}' '{}'", include, source.string()))
                   .code == 0;
    }

    const ScratchFolder folder;
    const std::string include = source_path("inspector/include").string();
};

void expect_the_ramps_pixel(const Capture& capture) {
    EXPECT_EQ(values_of(capture), Texts{"visits = (2, 1)"});
    EXPECT_EQ(mean_of(whole_samples(capture)), (Float3{1, 1, 0.5}));
    EXPECT_EQ(capture.program->images.at(0).pixels.at(5), (Float3{2, 1, 0.5}));
    EXPECT_EQ(messages_of(capture), Texts{"unset_read: visits is only partly set: nothing was written to y"});
    EXPECT_TRUE(capture.program->finished);
}

std::string windows_fixture() {
    return read_file(source_path("tests/inspector/fixtures/version-2.rcapture"));
}

TEST_F(HostCode, WritesItsOwnCaptureAndSaysWhere) {
    EXPECT_EQ(run("RAYSTACK_CAPTURE=pixel:1,1").output, "raystack: capturing to raystack.rcapture\n");
    const Capture capture = load_capture(folder / "raystack.rcapture");
    expect_the_ramps_pixel(capture);
    EXPECT_EQ(capture.version, version());
}

TEST_F(HostCode, ExplainsARequestOrAFileThatItCannotUse) {
    for (const std::string term :
         {"pixel:3", "thread:-1", "thread:1x", "element:x", "records:1", "kernel:", "fast"}) {
        const Ran ran = run("RAYSTACK_CAPTURE='scan;" + term + "'");
        EXPECT_EQ(ran.code, 2);
        EXPECT_THAT(ran.output, HasSubstr("cannot have \"" + term + "\""));
    }
    const Ran ran = run("RAYSTACK_CAPTURE=scan RAYSTACK_OUTPUT=absent/a.rcapture");
    EXPECT_EQ(ran.code, 2);
    EXPECT_THAT(ran.output, HasSubstr("absent/a.rcapture: No such file"));
}

TEST_F(HostCode, BuildsForWindows) {
    const std::string compiler = "x86_64-w64-mingw32-g++";
    if (run_shell("command -v " + compiler).code != 0) GTEST_SKIP() << compiler << " is absent";
    const Ran built = run_shell(fmt::format(
        "{} -std=c++17 -Wall -Wextra -Werror -I'{}' '{}' -o '{}'", compiler, include,
        source_path("tests/inspector/programs/host_only.cpp").string(), (folder / "a.exe").string()));
    EXPECT_EQ(built.code, 0) << built.output;
}

TEST_F(HostCode, AnAliasOfATrackedElementDoesNotCompile) {
    EXPECT_TRUE(compiles("float t = x[0]; x[0] = x[1]; x[1] = t;"));
    EXPECT_FALSE(compiles("auto t = x[0];"));
    EXPECT_FALSE(compiles("auto t = *(x + 1); x[1] = t;"));
    EXPECT_FALSE(compiles("const auto& t = x[0]; x[1] = t;"));
    EXPECT_FALSE(compiles("auto&& t = x[0]; t = 1;"));
}

TEST(Journal, VersionTwoFromWindowsStillOpens) {
    expect_the_ramps_pixel(decode_capture(windows_fixture()));
}

TEST(Journal, ACutFileOpensAsFarAsItGoesAndSaysSo) {
    const std::string bytes = windows_fixture();
    const Capture cut = decode_capture(bytes.substr(0, bytes.size() - 20));
    EXPECT_EQ(values_of(cut), Texts{"visits = (2, 1)"});
    EXPECT_THAT(text_report(cut), HasSubstr("the file is cut short"));
    const std::string packed = encode_capture(decode_capture(bytes));
    EXPECT_THROW(decode_capture(packed.substr(0, packed.size() - 1)), InputError);
}

TEST(Journal, AnyDamageIsRefusedOrCanBeReported) {
    const std::string bytes = windows_fixture();
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
    int refused = 0, reported = 0;
    for (int turn = 0; turn < 2000; ++turn) {
        std::string damaged = bytes;
        for (int count = 0; count < 12; ++count)
            damaged[12 + random() % (bytes.size() - 12)] = static_cast<char>(random() >> turn % 32);
        try {
            const Capture capture = decode_capture(damaged);
            reported += !text_report(capture).empty() && json_report(capture).contains("values") ? 1 : 0;
        } catch (const InputError&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 0);
    EXPECT_GT(reported, 0);
    EXPECT_EQ(refused + reported, 2000);
}

} // namespace
} // namespace raystack::test
