#include "format/scene_file.h"
#include "protocol/framing.h"
#include "protocol/scene_transfer.h"
#include "scene/shapes.h"
#include "support/error.h"
#include "support/places.h"

#include <algorithm>
#include <random>

namespace raystack::protocol {
namespace {

class SceneTransfer : public testing::Test {
protected:
    /// Takes `scene` across, and notes what that cost.
    Scene send() {
        assets_sent = 0;
        Decoder decoder;
        for (const Message& message : sender.update(scene, ++revision)) decoder.feed(encode(message));
        Message message = decoder.next().value();
        for (; std::holds_alternative<Asset>(message); message = decoder.next().value()) {
            receiver.add(std::get<Asset>(message));
            ++assets_sent;
        }
        patch = std::get<SceneChange>(message).patch;
        return receiver.apply(std::get<SceneChange>(message));
    }

    Scene scene = read_scene_file(test::source_path("tests/renderer/format/fixtures/version-1.rscene"));
    SceneSender sender;
    SceneReceiver receiver;
    Revision revision = 0;
    int assets_sent = 0;
    std::string patch;
};

TEST_F(SceneTransfer, EveryParameterArrives) {
    scene.nodes[4].name = "caf\xe9";
    scene.environment.file = "/\xff.exr";
    EXPECT_EQ(send(), scene);
    scene = {};
    EXPECT_EQ(send(), scene);
}

TEST_F(SceneTransfer, AKernelsSourcesGoOnceAndItsValuesAsChanges) {
    scene.kernel = {
        .file = "/a.cu", .debug = true, .asset = share(SourceData{{{"/a.cu", "caf\xe9"}}}), .allowed = true};
    EXPECT_EQ(send().kernel.asset->data.files.at(0).text, "caf\xe9");
    scene.kernel.values = {
        {"on", true}, {"rays", std::int64_t{2}}, {"radius", 2.0F}, {"tint", Vec3{1, 2, 3}}};
    const Kernel arrived = send().kernel;
    EXPECT_EQ(assets_sent, 0);
    EXPECT_EQ(arrived.values, scene.kernel.values);
    EXPECT_TRUE(arrived.allowed && arrived.debug);
}

TEST_F(SceneTransfer, AChangeOfBitsAloneArrives) {
    send();
    scene.nodes[0].transform.translation.x = -0.0F;
    scene.nodes[0].light->intensity = float_from_bits(0xffc12345);
    const Node node = send().nodes[0];
    EXPECT_EQ(bits_of(node.transform.translation.x), 0x80000000);
    EXPECT_EQ(bits_of(node.light->intensity), 0xffc12345);
    send();
    EXPECT_EQ(patch, R"([{"op":"test","path":"/revision","value":2}])");
}

TEST_F(SceneTransfer, AnEditOfALargeSceneSendsNoAssetAndATinyPatch) {
    scene.meshes[0].asset = tessellate(Shape::Knot, 64);
    scene.meshes[1].asset = tessellate(Shape::Knot, 64);
    scene.textures[0].asset = share(TextureData{1, 1, TexelFormat::Byte, false, {1, 2, 3, 4}});
    scene.environment.asset = share(TextureData{1, 1, TexelFormat::Byte, false, {5, 6, 7, 8}});
    for (int i = 0; i < 50'000; ++i) scene.nodes.push_back({.id = std::to_string(i), .mesh = "plain"});
    send();
    EXPECT_EQ(assets_sent, 3);

    scene.materials[0].base_color = {1, 0, 0};
    const Scene received = send();
    EXPECT_EQ(assets_sent, 0);
    EXPECT_LT(patch.size(), 200U);
    EXPECT_EQ(received.materials, scene.materials);
    EXPECT_EQ(received.meshes[1].asset->hash, scene.meshes[1].asset->hash);
    EXPECT_EQ(received.textures[0].asset->hash, scene.textures[0].asset->hash);
    EXPECT_EQ(received.environment.asset->hash, scene.environment.asset->hash);

    scene.nodes.erase(scene.nodes.begin() + 10);
    EXPECT_TRUE(send().nodes == scene.nodes);
    EXPECT_LT(patch.size(), 200U);

    scene.nodes.erase(scene.nodes.begin(), scene.nodes.begin() + 40'000);
    EXPECT_TRUE(send().nodes == scene.nodes);
}

TEST_F(SceneTransfer, AnUnusedAssetIsForgottenAndSentAgain) {
    const MeshAsset box = tessellate(Shape::Box, 64);
    scene.meshes[0].asset = box;
    const std::weak_ptr<const Hashed<MeshData>> far_copy = send().meshes[0].asset;
    EXPECT_FALSE(far_copy.expired());

    scene.meshes[0].asset = nullptr;
    send();
    EXPECT_TRUE(far_copy.expired());

    scene.meshes[0].asset = box;
    EXPECT_EQ(send().meshes[0].asset->hash, box->hash);
    EXPECT_EQ(assets_sent, 1);
}

TEST_F(SceneTransfer, FollowsAnySequenceOfEdits) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a test must repeat
    std::vector<Node>& nodes = scene.nodes;
    for (int edit = 0; edit < 1000; ++edit) {
        const auto node = nodes.begin() + static_cast<std::ptrdiff_t>(random() % (nodes.size() + 1));
        switch (node == nodes.end() ? 0 : random() % 4) {
        case 0: nodes.insert(node, {.id = std::to_string(random() % 3)}); break;
        case 1: nodes.erase(node); break;
        case 2: node->light = node->light ? std::nullopt : std::optional(Light{}); break;
        default: std::rotate(nodes.begin(), node, nodes.end());
        }
        if (random() % 2 == 0) continue;
        ASSERT_EQ(send(), scene) << patch;
    }
}

TEST_F(SceneTransfer, ANewSenderStartsAfresh) {
    send();
    const Scene other{.nodes = {{.id = "only"}}};
    EXPECT_EQ(receiver.apply(std::get<SceneChange>(SceneSender().update(other, 1).back())), other);
}

TEST_F(SceneTransfer, ABadChangeIsRefusedAndLeavesTheSceneAsItWas) {
    send();
    for (const char* bad :
         {"", "{}", "[1]", R"([{"op":"test","path":"/revision","value":7}])",
          R"([{"op":"remove","path":"/nodes/0"},{"op":"remove","path":"/nodes/4"}])",
          R"([{"op":"remove","path":"/nodes/-1"}])", R"([{"op":"remove","path":"/settings"}])",
          R"([{"op":"move","path":"/nodes/0"}])", R"([{"op":"remove","path":"/volumes/0"}])",
          R"([{"op":"replace","path":"/settings","value":{"spp":"many"}}])",
          R"([{"op":"replace","path":"/settings","value":{"spp":1e30}}])",
          R"([{"op":"replace","path":"/settings","value":{"integrator":"other"}}])",
          R"([{"op":"add","path":"/meshes/0","value":{"id":"a","asset":"0123"}}])"})
        EXPECT_THROW(receiver.apply({9, bad}), DeviceError) << bad;
    EXPECT_EQ(send(), scene);
}

} // namespace
} // namespace raystack::protocol
