#include "renderer/render/on_device.h"

#include "support/error.h"

#include <cuda_runtime_api.h>
#include <gmock/gmock.h>

namespace raystack::test {
namespace {

using testing::ThrowsMessage;

TEST(Cards, AreChosenByNumber) {
    if (const auto reason = absence_of(DeviceChoice::Cuda)) GTEST_SKIP() << *reason;
    const std::vector<Card> cards = cuda_cards();
    EXPECT_EQ(open_named_device("cuda:" + std::to_string(cards.size() - 1))->name(), cards.back().name);
    EXPECT_THAT([&] { open_named_device("cuda:" + std::to_string(cards.size())); },
                ThrowsMessage<DeviceError>(testing::HasSubstr("there is no card")));
}

TEST(Cards, ThatAreFullSayWhatTheWholeSceneNeedsAndWorkAgainLater) {
    if (const auto reason = absence_of(DeviceChoice::Cuda)) GTEST_SKIP() << *reason;
    Scene scene = dark_stage();
    for (std::uint8_t shade = 0; shade < 4; ++shade) { // 100 MB each
        Material material;
        material.base_color_texture =
            add_texture(scene, byte_image(5000, std::vector<std::uint8_t>(100'000'000, shade)));
        add_object(scene, quad(), material);
    }
    const std::unique_ptr<Device> device = open_device(DeviceChoice::Cuda);
    std::size_t free = 0, total = 0;
    void* hog = nullptr;
    ASSERT_EQ(cudaMemGetInfo(&free, &total), cudaSuccess);
    ASSERT_EQ(cudaMalloc(&hog, free - 250'000'000), cudaSuccess);
    EXPECT_THAT([&] { device->load(scene); },
                ThrowsMessage<OutOfMemory>(
                    testing::ContainsRegex("the scene needs 40[01] MB.* 2.. MB of its .*--device cpu")));
    EXPECT_THAT([&] { device->make_film({0, 0, 4000, 4000}); },
                ThrowsMessage<OutOfMemory>(testing::HasSubstr("1024 MB more are needed")));
    cudaFree(hog);
    EXPECT_EQ(finished_render(*device, device->load(scene)).schedule().samples(), scene.settings.spp);
}

} // namespace
} // namespace raystack::test
