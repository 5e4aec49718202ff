// The two whole programs: a beginner's path tracer, and a wavefront one.
#include "examples/example.h"

#include "support/file.h"

#include <fmt/core.h>

#include <sstream>

namespace raystack::test {
namespace {

constexpr auto first_tracer = "first_tracer/main.cu";
constexpr auto wavefront = "wavefront/main.cu";

struct Picture {
    Pixels black;
    double mean = 0;
};

Picture read_ppm(const std::filesystem::path& path) {
    std::istringstream text(read_file(path));
    std::string magic;
    int width = 0, height = 0, white = 0;
    text >> magic >> width >> height >> white;
    Picture picture;
    for (int i = 0; i < width * height; ++i) {
        int red = 0, green = 0, blue = 0;
        text >> red >> green >> blue;
        if (red + green + blue == 0) picture.black.insert({i % width, i / width});
        picture.mean += (red + green + blue) / (3.0 * white * width * height);
    }
    EXPECT_EQ(magic, "P3");
    EXPECT_FALSE(text.fail());
    return picture;
}

TEST_P(Example, AFirstTracerHasBlackSpecks) {
    const Report report = broken(first_tracer, "--first-finding --stdout broken.ppm -- 96 54 16");
    expect_marked_findings(report, first_tracer);
    EXPECT_EQ(report.at("images"), Report::parse(R"([{"name": "stdout", "width": 96, "height": 54}])"));
    const Report parents = each(report.at("samples").at(0).at("rays"), "parent");
    EXPECT_EQ(std::count(parents.begin(), parents.end(), Report()), 16); // a tree for each sample

    // The findings name the picture's pixels, although the film is upside down.
    const Picture specked = read_ppm(folder / "broken.ppm");
    const auto with_nan = finding_of(report, "nan").at("pixels").get<Pixels>();
    EXPECT_GE(with_nan.size(), 3U);
    EXPECT_THAT(with_nan, testing::IsSubsetOf(specked.black));

    fixed(first_tracer, "--stdout fixed.ppm -- 96 54 16");
    const Picture clean = read_ppm(folder / "fixed.ppm");
    EXPECT_THAT(clean.black, testing::IsEmpty());
    EXPECT_GT(clean.mean, specked.mean);
}

TEST(FirstTracer, FiveEditedLinesAreAllThatKnowOfTheProbe) {
    std::set<int> probing;
    for (const char* word : {"RS_", "raystack::", "<raystack/"}) {
        for (const int line : lines_with(first_tracer, word)) probing.insert(line);
        for (const char* header : {"vec.h", "materials.h", "world.h"})
            EXPECT_THAT(lines_with(std::string("first_tracer/") + header, word), testing::IsEmpty());
    }
    EXPECT_THAT(probing, testing::ElementsAreArray(lines_with(first_tracer, "// edited")));
    EXPECT_THAT(probing, testing::SizeIs(testing::AllOf(testing::Gt(0U), testing::Le(5U))));
}

/// Each ray leaves the place where its parent ended.
void expect_one_unbroken_path(const Report& rays) {
    for (std::size_t i = 1; i < rays.size(); ++i) {
        const Report& parent = rays[i - 1];
        EXPECT_EQ(rays[i].at("parent"), parent.at("id"));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double end = parent.at("origin")[axis].get<double>() +
                               parent.at("t").get<double>() * parent.at("direction")[axis].get<double>();
            EXPECT_NEAR(rays[i].at("origin")[axis].get<double>(), end, 2e-3);
        }
    }
}

TEST_P(Example, AWavefrontSortsHitsWithoutTheirPaths) {
    if (!on_gpu()) GTEST_SKIP() << "Thrust is not emulated";
    expect_marked_findings(broken(wavefront, "--first-finding"), wavefront);

    const Report report = fixed(wavefront, "--pixel 120,85"); // on the mirror ball, which shows the ground
    EXPECT_EQ(report.at("images"), Report::parse(R"([{"name": "film", "width": 240, "height": 160}])"));
    EXPECT_EQ(report.at("backdrop").at("spheres"), 4);
    EXPECT_EQ(each(report.at("samples"), "index"), Report({0, 1, 2, 3, 4, 5, 6, 7}));
    std::set<std::string> kernels;
    for (const Report& sample : report.at("samples")) {
        EXPECT_GE(sample.at("rays").size(), 3U);
        expect_one_unbroken_path(sample.at("rays"));
        EXPECT_GT(each(sample.at("threads"), "thread").get<std::set<int>>().size(), 1U);
        kernels.merge(each(sample.at("threads"), "kernel").get<std::set<std::string>>());
    }
    EXPECT_THAT(kernels, testing::ElementsAre("deposit", "extend", "shade"));
    EXPECT_GT(report.at("value").at(0), 0); // what the Thrust functor contributed
}

TEST(Wavefront, CompilesWithNvcc) {
    const ScratchFolder folder;
    if (shell(folder, fmt::format("{} --version >version 2>&1", nvcc)) != 0) GTEST_SKIP() << "no nvcc";
    EXPECT_EQ(shell(folder, fmt::format("{} -std=c++17 -Werror all-warnings -I'{}' -c '{}'", nvcc,
                                        std::filesystem::absolute(source_path("inspector/include")).string(),
                                        example_path(wavefront).string())),
              0);
}

} // namespace
} // namespace raystack::test
