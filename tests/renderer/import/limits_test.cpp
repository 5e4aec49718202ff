#include "fbx_collada_writer.h"
#include "gltf_writer.h"

#include "compile/extent.h"
#include "import/model_builder.h"
#include "import/reader_process.h"
#include "scene/limits.h"
#include "scene/validate.h"

#include <csignal>

namespace raystack::test {
namespace {

std::string past(std::string_view what, std::uint64_t limit) {
    return std::string(what) + " are past the limit of " + std::to_string(limit);
}

std::string failure_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.cause();
    }
    return "it worked";
}

/// 2^20 triangles that cost nothing to build.
MeshData million_triangles() {
    return {.positions = std::vector<Vec3>(1),
            .triangles = std::vector<std::array<std::uint32_t, 3>>(1 << 20)};
}

using Limits = ImportTest;

TEST_F(Limits, OfARender) {
    const auto failure_with = [](const Settings& settings) {
        return failure_of([&] { validate({settings}); });
    };
    EXPECT_EQ(failure_with({.width = 16384, .height = 16384, .spp = 1 << 24}), "it worked");
    for (const Settings& settings :
         {Settings{.width = 16385}, Settings{.height = 16385}, Settings{.spp = (1 << 24) + 1}})
        EXPECT_NE(failure_with(settings).find("must be a whole number from 1 to"), std::string::npos);
}

TEST_F(Limits, ASmallFileThatClaimsBillions) {
    const std::string ply = "ply\nformat binary_little_endian 1.0\nelement vertex @\nproperty float "
                            "x\nproperty float y\nend_header\n";
    EXPECT_TRUE(refuses("a.ply", replaced(ply, "@", "4000000000"), past("vertices", limits::model_vertices)));
    EXPECT_TRUE(refuses("a.ply", replaced(ply, "@", "400000000"), "after 0 of 400000000"));
    EXPECT_TRUE(refuses("a.ply", replaced(ply, "vertex @", "face 4000000000"),
                        past("in one mesh", limits::mesh_triangles)));
    EXPECT_TRUE(refuses("a.stl", std::string(80, ' ') + raw({4'000'000'000U}), "for 4000000000 triangles"));

    const std::string array = "d" + raw({500'000'000, 1, 0});
    EXPECT_TRUE(refuses(
        "a.fbx", std::string("Kaydara FBX Binary  \0\x1a\0", 23) + raw({7400, 54, 1, 13}) + "\1V" + array,
        "claims 500000000 values"));
    const std::string cube = collada("", "<node><instance_geometry url='#a'/></node>");
    EXPECT_TRUE(refuses("a.dae", replaced(cube, R"(count="9")", R"(count="4000000000")"), ""));

    const std::string text = Gltf().text();
    EXPECT_TRUE(refuses("a.gltf", replaced(text, R"("bufferView":0,"count":4)", R"("count":4194305)"),
                        past("without data", limits::implied_elements)));
    EXPECT_TRUE(refuses("a.gltf", replaced(text, R"("count":4)", R"("count":4e9)"),
                        past("vertices", limits::model_vertices)));
}

TEST_F(Limits, OfTrianglesInAMeshAndInAModel) {
    Gltf file;
    file.accessors = replaced(file.accessors, R"("count":6)", R"("count":300000000)");
    const std::string primitive = R"({"attributes":{"POSITION":0},"indices":1})";
    const std::string one = file.meshes;
    file.meshes = replaced(one, primitive, primitive + "," + primitive);
    EXPECT_TRUE(
        refuses("a.gltf", file.text(), past("200000000 triangles in one mesh", limits::mesh_triangles)));
    file.meshes = repeated(one + ",", 2) + one;
    EXPECT_TRUE(refuses("a.gltf", file.text(), past("300000000 triangles", limits::model_triangles)));
}

TEST_F(Limits, OfInstancesInAModel) {
    ModelBuilder builder("a.obj");
    const Id mesh = builder.add_mesh(builder.hold_mesh(million_triangles()), "");
    const auto place = [&] { builder.add_node({.mesh = mesh}, glm::dmat4(1)); };
    for (int i = 0; i < 1 << 16; ++i) place();
    EXPECT_TRUE(failure_of(place).ends_with(past("instanced triangles", limits::instanced_triangles)));
    EXPECT_TRUE(failure_of([&] {
                    builder.add_node({.materials = std::vector<Id>(limits::material_slots + 1)},
                                     glm::dmat4(1));
                }).ends_with(past("material slots", limits::material_slots)));
}

TEST_F(Limits, OfInstancesInAScene) {
    opened.scene = {.materials = {{.id = "lamp", .emission = {1, 1, 1}}},
                    .meshes = {{.id = "m", .asset = share(million_triangles())}}};
    const auto failure_with = [&](int count, const std::vector<Id>& materials) {
        opened.scene.nodes.clear();
        for (int i = 0; i < count; ++i)
            opened.scene.nodes.push_back({.id = std::to_string(i), .mesh = "m", .materials = materials});
        return failure_of([&] { render_opened(); });
    };
    EXPECT_TRUE(
        failure_with((1 << 16) + 1, {}).ends_with(past("instanced triangles", limits::instanced_triangles)));
    EXPECT_TRUE(failure_with(257, {"lamp"}).ends_with(past("emissive objects", limits::emissive_triangles)));
}

TEST_F(Limits, AForestIsMeasuredByItsBoxes) {
    MeshData tree{.positions = std::vector<Vec3>(1 << 20), .triangles = {{0, 1, 2}}};
    tree.positions[1] = {1, 2, 0};
    tree.positions[2] = {0, 0, 3};
    Scene scene{.meshes = {{.id = "m", .asset = share(tree)}}};
    for (int i = 0; i < 1000; ++i)
        scene.nodes.push_back(
            {.id = std::to_string(i), .transform = {{static_cast<float>(i), 0, 0}}, .mesh = "m"});
    EXPECT_EQ(measure(scene).bounds.size(), (Vec3{1000, 2, 3}));
}

TEST_F(Limits, OfTheNestingOfNodes) {
    for (const std::size_t depth : {limits::node_depth, limits::node_depth + 1}) {
        Gltf file{};
        std::string models;
        std::string connections = links({{1, static_cast<int>(depth) + 1}, {2, 0}});
        for (int level = 1; level <= static_cast<int>(depth); ++level) {
            file.rest += level < static_cast<int>(depth) ? R"({"children":[)" + std::to_string(level) + "]},"
                                                         : R"({"mesh":0})";
            models += object("Model: " + std::to_string(level + 1) + R"(, "Model::M", "Mesh")", "");
            if (level > 1) connections += links({{level + 1, level}});
        }
        file.rest = R"("nodes":[)" + file.rest + "]";
        const std::string nodes =
            repeated("<node>", depth) + "<instance_geometry url='#a'/>" + repeated("</node>", depth);
        for (const auto& [name, text] :
             {std::pair("a.gltf", file.text()), std::pair("a.fbx", fbx(models, connections)),
              std::pair("a.dae", collada("", nodes))}) {
            if (depth > limits::node_depth)
                EXPECT_TRUE(refuses(name, text, past("levels of nodes", limits::node_depth))) << name;
            else
                EXPECT_EQ(measure(open(name, text)).triangles, name[2] == 'g' ? 2 : 1) << name;
        }
    }
}

TEST_F(Limits, OfTheNestingOfText) {
    constexpr std::size_t deep = 100'000;
    EXPECT_TRUE(
        refuses("a.gltf", repeated(R"({"extras":)", deep), past("levels of JSON", limits::record_depth)));
    EXPECT_TRUE(
        refuses("a.fbx", repeated("A: {\n", deep), past("levels of FBX records", limits::record_depth)));
    EXPECT_TRUE(refuses("a.dae", collada(repeated("<extra>", deep) + repeated("</extra>", deep), ""),
                        past("levels of XML elements", limits::xml_depth)));
}

TEST_F(Limits, NodesThatContainThemselvesOrDoubleAtEachLevel) {
    EXPECT_TRUE(refuses("a.dae", collada("", "<node id='n'><node><instance_node url='#n'/></node></node>"),
                        "own ancestor"));
    std::string library;
    std::string models;
    std::string connections = links({{2, 0}});
    for (int level = 2; level < 60; ++level) {
        library += "<node id='n" + std::to_string(level) + "'>" +
                   repeated("<instance_node url='#n" + std::to_string(level + 1) + "'/>", 2) + "</node>";
        models += object("Model: " + std::to_string(level) + R"(, "Model::M", "Null")", "");
        connections += repeated(links({{level + 1, level}}), 2);
    }
    const std::string too_many = past("expanded,", limits::model_nodes);
    EXPECT_TRUE(refuses(
        "a.dae",
        collada("<library_nodes>" + library + "</library_nodes>", "<node><instance_node url='#n2'/></node>"),
        too_many));
    EXPECT_TRUE(refuses("a.fbx", fbx(models, connections), too_many));
    EXPECT_TRUE(refuses("a.fbx", fbx(models, links({{2, 0}, {3, 2}, {2, 3}})), "own ancestor"));
}

TEST_F(Limits, AnArrayThatAssimpWouldReadFarBeyond) {
    const std::string text = collada("", "<node><instance_geometry url='#a'/></node>");
    EXPECT_TRUE(refuses("a.dae", replaced(text, R"(stride="3")", R"(stride="3" offset="2000000000")"), ""));
}

TEST_F(Limits, AReaderThatCrashesHangsOrSwellsIsARefusal) {
    const auto failure_within = [](const std::function<Model()>& read) {
        return failure_of([&] { read_apart(read, {.bytes = 64 << 20, .seconds = 1}); });
    };
    const auto crash = [] {
        std::raise(SIGABRT);
        return Model{};
    };
    EXPECT_TRUE(failure_within(crash).starts_with("its reader crashed"));
    const auto hang = [] {
        for (const volatile bool endless = true; endless;) {
        }
        return Model{};
    };
    EXPECT_NE(failure_within(hang).find("longer than the limit of 1 s"), std::string::npos);
#ifndef __SANITIZE_ADDRESS__ // whose allocator aborts instead of throwing
    const auto swell = [] { return Model{.images = {std::string(256 << 20, 'x')}}; };
    EXPECT_NE(failure_within(swell).find("more memory than the limit of 64 MiB"), std::string::npos);
#endif
}

} // namespace
} // namespace raystack::test
