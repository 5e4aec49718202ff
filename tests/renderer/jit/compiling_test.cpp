// Compiling alone, for which NVRTC needs no GPU.
#include "format/kernel_file.h"
#include "jit/compiler.h"
#include "jit/kernel_cache.h"
#include "support/places.h"

#include <gmock/gmock.h>

namespace raystack::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view head = "#include <raystack/kernel.h>\nusing namespace raystack;\n";

class Compiling : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        try {
            if (GetParam() != "cpu") nvrtc_compiler({.target = GetParam()})->identity();
        } catch (const DeviceError& error) {
            GTEST_SKIP() << error.what();
        }
    }

    static BuildReport compile(const std::filesystem::path& file) {
        return compile_kernel({.integrator = Integrator::Kernel,
                               .sources = read_kernel_files(file).sources,
                               .target = GetParam()})
            .report;
    }

    Diagnostic first_error(const std::string& body) const {
        const BuildReport report = compile(folder.write("mine.cu", std::string(head) + body));
        EXPECT_FALSE(report.succeeded);
        const BuildError error(report);
        return {true, error.file().filename(), error.line().value_or(0), error.cause()};
    }

    const ScratchFolder folder;
};

TEST_P(Compiling, AnErrorIsAtItsLineOfAnIncludedFile) {
    folder.write("parts/shade.h", "#include \"../last.h\"\n");
    folder.write("last.h", "\n\nRS_DEVICE float shade() { return misspelt; }\n");
    const Diagnostic error =
        first_error("#include \"parts/shade.h\"\nRS_DEVICE Color integrate(Context&, Ray) { return {}; }\n");
    EXPECT_EQ(error.file, "last.h");
    EXPECT_EQ(error.line, 3);
    EXPECT_THAT(error.message, HasSubstr("misspelt"));
}

TEST_P(Compiling, AnErrorInsideTheHeadersIsAtTheLineThatLedThere) {
    const Diagnostic error = first_error(
        "RS_PARAMETER(double, wide, 1);\nRS_DEVICE Color integrate(Context&, Ray) { return {}; }\n");
    EXPECT_EQ(error.file, "mine.cu");
    EXPECT_EQ(error.line, 3);
    EXPECT_THAT(error.message, HasSubstr("a parameter is a float, an int, a bool or a Color"));
}

TEST_P(Compiling, AFileWithoutTheFunctionIsToldWhatToDefine) {
    const Diagnostic error = first_error("RS_DEVICE Color shade(Context&, Ray) { return {}; }\n");
    EXPECT_EQ(error.file, "mine.cu");
    EXPECT_THAT(error.message, HasSubstr("define RS_DEVICE raystack::Color integrate("));
}

TEST_P(Compiling, TakesAFileAsPeopleSaveItAndKnowsWhenItChanges) {
    const std::filesystem::path file = folder.write(
        "caf\xc3\xa9 \"2\"/$(my) kernel.CU",
        "\xef\xbb\xbf#include <raystack/probe.h>\r\n#include <raystack/kernel.h>\r\n#include <level.h>\r\n"
        "__device__ raystack::Color integrate(raystack::Context&, raystack::Ray ray) {\r\n"
        "    int unused;\r\n"
        "    const float3 c = make_float3(sinf(ray.direction.x), rsqrtf(level), fmaxf(0, 1));\r\n"
        "    return {c.x, c.y, c.z};\r\n} // and no last line end");
    const auto write_level = [&](const char* text) { folder.write("caf\xc3\xa9 \"2\"/level.h", text); };
    write_level("constexpr float level = 1;");
    const BuildReport first = compile(file);
    ASSERT_TRUE(first.succeeded) << first.output;
    EXPECT_FALSE(first.cached);
    ASSERT_EQ(first.diagnostics.size(), 1U) << first.output;
    EXPECT_EQ(first.diagnostics[0], (Diagnostic{false, file, 5, first.diagnostics[0].message}));

    const BuildReport again = compile(file);
    EXPECT_TRUE(again.cached);
    EXPECT_EQ(again.diagnostics, first.diagnostics);
    write_level("constexpr float other = 1;");
    EXPECT_FALSE(compile(file).succeeded);
}

INSTANTIATE_TEST_SUITE_P(, Compiling, testing::Values("cpu", "sm_90"),
                         [](const auto& tested) { return tested.param; });

using CompilingForAGpu = Compiling;

TEST_P(CompilingForAGpu, TheBuiltInTracersGiveNoWarning) {
    for (const Integrator integrator : {Integrator::Path, Integrator::Whitted}) {
        const BuildReport report = compile_kernel({.integrator = integrator,
                                                   .target = GetParam(),
                                                   .dormant = integrator == Integrator::Whitted})
                                       .report;
        EXPECT_TRUE(report.succeeded);
        EXPECT_EQ(report.output, "");
    }
}

INSTANTIATE_TEST_SUITE_P(, CompilingForAGpu, testing::Values("sm_75"),
                         [](const auto& tested) { return tested.param; });

TEST(KernelFiles, ListWhatIsIncludedOnceAndWhatIsAbsent) {
    const ScratchFolder folder;
    const auto a = folder.write("a.h", "#include \"sub/b.h\"\n  #  include \"later.h\" // soon\n");
    const auto b = folder.write("sub/b.h", "#include \"a.h\"\n// #include \"quad.h\"\n");
    const auto main = folder.write("main.cu", "#include <raystack/kernel.h>\n#include \"./a.h\"\n");
    const KernelFiles files = read_kernel_files(main);
    EXPECT_THAT(files.sources->data.files, testing::ElementsAre(testing::Field(&SourceFile::path, main),
                                                                testing::Field(&SourceFile::path, a),
                                                                testing::Field(&SourceFile::path, b)));
    EXPECT_THAT(files.absent, testing::ElementsAre(folder / "later.h"));
    EXPECT_THROW(read_kernel_files(folder / "none.cu"), InputError);
    EXPECT_THROW(read_kernel_files(folder.write("wide.cu", "\xff\xfe#")), InputError);
}

TEST(KernelFiles, APathCannotLeadOutOfTheFolderThatIsCompiledIn) {
    for (const char* path : {"/a/../../b.cu", "../b.cu", "b.cu", "/a/", ""})
        EXPECT_THROW(share(SourceData{{{path, ""}}}), InputError) << path;
}

} // namespace
} // namespace raystack::test
