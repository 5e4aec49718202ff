#include "cli/program.h"

#include "protocol/framing.h"

#include <nlohmann/json.hpp>

#include <cstring>

namespace raystack::test {
namespace {

using nlohmann::json;
using Rgb = std::array<float, 3>;

const std::string box = " scenes/box.rscene --size 24x16 --spp 4 ";
const std::string hall = " scenes/hall.rscene --size 32x18 --spp 2 --depth 16 ";

/// A little-endian PFM ends with its top row.
Rgb pixel_of(const std::string& pfm, int width, int x, int y) {
    Rgb pixel{};
    std::memcpy(pixel.data(), &pfm.at(pfm.size() - sizeof pixel * ((y + 1) * width - x)), sizeof pixel);
    return pixel;
}

void expect_fields(const json& object, std::initializer_list<const char*> keys) {
    for (const char* key : keys) EXPECT_TRUE(object.contains(key)) << key;
}

bool contains(const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
}

TEST_F(Program, HelpHasExamplesForEveryCommand) {
    const Outcome overview = run("--help");
    EXPECT_EQ(overview.code, 0);
    for (const std::string command :
         {"render", "trace", "scan", "info", "import", "show", "diff", "probe", "serve"}) {
        EXPECT_TRUE(contains(overview.out, "\n  " + command + " "));
        const Outcome help = run(command + " --help");
        EXPECT_EQ(help.code, 0);
        EXPECT_TRUE(contains(help.out, "Examples:\n  raystack " + command + " ")) << help.out;
        EXPECT_EQ(run("help " + command).out, help.out);
    }
}

TEST_F(Program, CommonFlagsMayPrecedeTheCommand) {
    const json traced = run_json("--device cpu --spp 3 trace quad.obj --pixel 0,0 -o a.rcapture");
    EXPECT_EQ(traced.at("samples").size(), 3);
    EXPECT_EQ(run_json("--device cpu show a.rcapture").at("value"), traced.at("value"));
}

TEST_F(Program, RenderWritesEachFormatAndReportsItsWork) {
    const json report = run_json("render" + box + "--depth 1 -o a.png");
    EXPECT_EQ(report.at("device"), "cpu");
    EXPECT_EQ(report.at("width"), 24);
    EXPECT_EQ(report.at("height"), 16);
    EXPECT_EQ(report.at("spp"), 4);
    EXPECT_EQ(report.at("rays"), 24 * 16 * 4);
    EXPECT_EQ(report.at("warnings"), json::array());
    expect_fields(report.at("seconds"), {"load", "build", "render"});
    EXPECT_TRUE(read("a.png").starts_with("\x89PNG"));

    const Outcome plain = run("render" + box + "-o a.exr");
    EXPECT_EQ(plain.code, 0);
    EXPECT_EQ(plain.err, "") << "a progress bar is for terminals";
    EXPECT_TRUE(read("a.exr").starts_with("\x76\x2f\x31\x01"));
}

TEST_F(Program, ARegionIsInPixelsOfTheSizeThatIsAskedFor) {
    run_json("render" + box + "-o whole.pfm");
    run_json("render --region 10,8,3,2" + box + "-o part.pfm");
    const std::string whole = read("whole.pfm");
    const std::string part = read("part.pfm");
    ASSERT_EQ(part.size(), whole.size());
    for (int y = 0; y < 16; ++y) {
        for (int x = 0; x < 24; ++x) {
            const bool inside = x >= 10 && x < 13 && y >= 8 && y < 10;
            EXPECT_EQ(pixel_of(part, 24, x, y), inside ? pixel_of(whole, 24, x, y) : Rgb{});
        }
    }
}

TEST_F(Program, FlagsOverrideTheSceneAndTuningChangesNothing) {
    const auto image_with = [&](const std::string& flags, const std::string& name) {
        run_json("render" + box + flags + " -o " + name);
        return read(name);
    };
    const std::string usual = image_with("", "a.pfm");
    for (const char* flags :
         {"--seed 1", "--spp 5", "--depth 2", "--integrator whitted", "--env 1,1,1", "--fov 20",
          "--look-from 1,1,4", "--look-at 0,0,0", "--up 1,0,0", "--env scenes/textures/checker.png"})
        EXPECT_FALSE(image_with(flags, "a.pfm") == usual) << flags;
    for (const char* flags : {"--device cpu --cpu-threads 1", "--block 3x5 --launch-size 50",
                              "--camera camera", "--exposure -2 --tonemap none"})
        EXPECT_TRUE(image_with(flags, "a.pfm") == usual) << flags;

    const std::string shown = image_with("", "a.png");
    for (const char* flags : {"--exposure -2", "--tonemap none"})
        EXPECT_FALSE(image_with(flags, "a.png") == shown) << flags;
    EXPECT_LT(run_json("render" + box + "--env 999,999,999 --exposure auto -o a.png").at("exposure"), -5);
}

TEST_F(Program, CameraAndSkyFlagsGiveTheExpectedRayAndColor) {
    const json report = run_json("trace quad.obj --size 1x1 --spp 1 --pixel 0,0 --env 0.25,0.5,1 "
                                 "--look-from -3,0,4 --look-at 0,0,0 --fov 0.01");
    const json& ray = report.at("samples").at(0).at("rays").at(0);
    EXPECT_EQ(ray.at("origin"), json({-3, 0, 4}));
    EXPECT_NEAR(ray.at("direction").at(0).get<double>(), 0.6, 1e-3);
    EXPECT_NEAR(ray.at("t").get<double>(), 5, 1e-3);
    EXPECT_EQ(run_json("trace quad.obj --pixel 0,0 --env 0.25,0.5,1").at("value"), json({0.25, 0.5, 1}));
}

TEST_F(Program, CameraAutoFramesASceneAsIfItHadNoCamera) {
    const std::string ball = R"({"format": "raystack-scene", "version": 1,
        "meshes": [{"id": "ball", "shape": "sphere"}], "nodes": [{"id": "ball", "mesh": "ball"})";
    folder.write("bare.rscene", ball + "]}");
    folder.write("astray.rscene", ball + R"(, {"id": "eye", "translation": [0, 0, -5], "camera": {}}]})");
    const auto middle_ray = [&](const std::string& arguments) {
        return run_json("trace --spp 1 --pixel 640,360 " + arguments).at("samples").at(0).at("rays").at(0);
    };
    EXPECT_TRUE(middle_ray("astray.rscene").at("object").is_null());
    const json framed = middle_ray("astray.rscene --camera auto");
    EXPECT_EQ(framed.at("object"), "ball");
    EXPECT_EQ(framed.at("origin"), middle_ray("bare.rscene").at("origin"));
}

TEST_F(Program, ABareModelStartsFromTheContractsSettingsAndIsLit) {
    const json report = run_json("trace quad.obj --pixel 640,360");
    EXPECT_EQ(report.at("samples").size(), 64U);
    EXPECT_EQ(report.at("integrator"), "path");
    EXPECT_GT(report.at("value").at(1), 0.01);
    EXPECT_EQ(report.at("samples").at(0).at("rays").at(0).at("object").type(), json::value_t::string);
    run_json("trace quad.obj --pixel 1279,719");
    run_json("trace quad.obj --pixel 1280,719", 2);
    EXPECT_TRUE(contains(run("render quad.obj --size 8x8 -o a.png").out, "Exposure set automatically"));
    EXPECT_TRUE(contains(run("render quad.obj --size 8x8 --env 0,0,0 -o a.png").out, "It is black"));
}

TEST_F(Program, TraceGivesTheRenderedPixelBitForBit) {
    for (const char* integrator : {"--integrator path", "--integrator whitted"}) {
        run_json("render" + box + integrator + " -o a.pfm");
        for (const auto& [x, y] : {std::pair(3, 2), {13, 12}, {23, 15}}) {
            const json report = run_json("trace" + box + integrator + " --pixel " + std::to_string(x) + "," +
                                         std::to_string(y));
            EXPECT_EQ(report.at("value").get<Rgb>(), pixel_of(read("a.pfm"), 24, x, y));
            EXPECT_EQ(report.at("pixel"), json({x, y}));
            EXPECT_EQ(report.at("verified"), true);
        }
    }
}

TEST_F(Program, TraceHasTheContractsFieldsAndItsNumbersMatchTheirBits) {
    const json report = run_json("trace" + box + "--pixel 13,12");
    expect_fields(report, {"device", "pixel", "value", "verified", "dropped", "findings", "samples"});
    int floats = 0;
    for (const json& sample : report.at("samples")) {
        expect_fields(sample, {"index", "value", "thread", "rays"});
        expect_fields(sample.at("thread"), {"block", "thread", "warp", "lane"});
        for (const json& ray : sample.at("rays")) {
            expect_fields(ray, {"id", "parent", "depth", "kind", "origin", "direction", "t", "object",
                                "throughput", "contribution", "stack", "end", "values"});
            for (const json& value : ray.at("values")) {
                expect_fields(value, {"name", "value", "bits", "file", "line"});
                const json& first = value.at("value").front();
                if (!first.is_number_float()) continue;
                EXPECT_EQ(bits_of(first.get<float>()),
                          std::stoul(value.at("bits").at(0).get<std::string>(), {}, 16));
                ++floats;
            }
        }
    }
    EXPECT_GT(floats, 100);
}

TEST_F(Program, SampleOnlyChoosesWhichDetailIsShown) {
    const json all = run_json("trace" + box + "--pixel 13,12");
    const json one = run_json("trace" + box + "--pixel 13,12 --sample 2");
    EXPECT_EQ(one.at("value"), all.at("value"));
    EXPECT_EQ(one.at("samples").at(2), all.at("samples").at(2));
    EXPECT_EQ(one.at("samples").at(1).at("value"), all.at("samples").at(1).at("value"));
    EXPECT_EQ(one.at("samples").at(1).at("rays"), json::array());
}

TEST_F(Program, ShowPrintsWhatTraceDid) {
    for (const std::string flags : {"", " --json", " --sample 1", " --sample 1 --json"}) {
        const Outcome traced = run(("trace" + hall + "--stack 2 --pixel 16,11 -o a.rcapture").append(flags));
        const Outcome shown = run("show a.rcapture" + flags);
        EXPECT_EQ(traced.code, 0);
        EXPECT_EQ(shown.code, 0);
        EXPECT_TRUE(contains(traced.out, "stack_overflow"));
        EXPECT_TRUE(shown.out == traced.out) << flags;
    }
    EXPECT_TRUE(contains(run("show a.rcapture").out, "└─ #0 camera hits glass-ball"));
}

TEST_F(Program, ScanExitsWithOneAndPointsAtAPixelThatTraceConfirms) {
    EXPECT_EQ(run_json("scan" + hall).at("findings"), json::array());
    const json finding = run_json("scan" + hall + "--stack 3", 1).at("findings").at(0);
    expect_fields(finding, {"kind", "message", "count", "file", "line", "pixel"});
    EXPECT_EQ(finding.at("kind"), "stack_overflow");
    EXPECT_EQ(finding.at("file"), "renderer/integrators/whitted.cu");

    const std::string pixel =
        "--pixel " + finding.at("pixel").at(0).dump() + "," + finding.at("pixel").at(1).dump();
    EXPECT_TRUE(contains(run("scan" + hall + "--stack 3").out, pixel));
    EXPECT_EQ(run_json("trace" + hall + "--stack 3 " + pixel).at("findings").at(0).at("line"),
              finding.at("line"));
    EXPECT_EQ(run_json("render" + hall + "--stack 3 -o a.png").at("warnings").size(), 1U);
}

TEST_F(Program, InfoCountsInstancesAndWhatTheFileHolds) {
    folder.write("two.rscene", R"({"format": "raystack-scene", "version": 1,
        "materials": [{"id": "a"}, {"id": "b"}, {"id": "c"}], "meshes": [{"id": "box", "shape": "box"}],
        "nodes": [{"id": "near", "mesh": "box"}, {"id": "far", "mesh": "box", "translation": [0, 0, -5]},
                  {"id": "lamp", "light": {}}]})");
    EXPECT_EQ(run_json("info two.rscene"), json::parse(R"({"triangles": 24, "meshes": 1, "materials": 3,
        "textures": 0, "lights": 1, "cameras": 0, "bounds": [[-1, -1, -6], [1, 1, 1]], "warnings": []})"));
    EXPECT_GT(run_json("info scenes/instances.rscene").at("triangles"), 1'000'000);
}

TEST_F(Program, WarningsGoIntoTheObjectOrToStandardError) {
    folder.write("lost.obj", "mtllib lost.mtl\nusemtl red\n" + read("quad.obj"));
    EXPECT_TRUE(contains(run_json("info lost.obj").at("warnings").dump(), "lost.mtl"));
    EXPECT_TRUE(contains(run("render lost.obj --size 4x4 -o a.png").err, "lost.mtl"));
}

TEST_F(Program, AnImportedSceneRendersTheSameBitsAsItsModelFromAnywhere) {
    folder.write("model/red.mtl", "newmtl red\nKd 0.8 0.1 0.1\nKs 0.5 0.5 0.5\nNs 40\n");
    folder.write("model/red.obj", "mtllib red.mtl\nusemtl red\n" + read("quad.obj"));
    const std::string flags = " --size 16x12 --spp 3 --seed 9 --look-from 1.1,2.3,3.7";
    run_json("render model/red.obj -o model.pfm" + flags);
    run_json("import model/red.obj -o model/red.rscene" + flags);
    std::filesystem::rename(folder / "model", folder / "moved");
    run_json("render moved/red.rscene -o scene.pfm");
    EXPECT_TRUE(read("scene.pfm") == read("model.pfm"));
}

TEST_F(Program, ServeSpeaksOnlyItsProtocolAndEndsWithItsInput) {
    folder.write("requests", protocol::encode(protocol::Open{"missing.obj"}));
    const Outcome outcome = run("serve --device cpu <requests");
    EXPECT_EQ(outcome.code, 0);
    protocol::Decoder decoder;
    decoder.feed(outcome.out);
    EXPECT_EQ(std::get<protocol::Hello>(decoder.next().value()).device, "cpu");
    EXPECT_EQ(std::get<protocol::Failed>(decoder.next().value()).file, "missing.obj");
    EXPECT_FALSE(decoder.next().has_value());
    EXPECT_EQ(run("serve <scenes/box.rscene").code, 3);
}

} // namespace
} // namespace raystack::test
