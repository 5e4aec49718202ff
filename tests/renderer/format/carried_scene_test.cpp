#include "format/carried_scene.h"

#include "support/error.h"
#include "support/file.h"
#include "support/places.h"

#include <gmock/gmock.h>

namespace raystack::test {
namespace {

namespace fs = std::filesystem;

fs::path fixture() {
    return source_path("tests/renderer/format/fixtures/version-1.png");
}

TEST(CarriedScene, OfVersion1StillOpens) {
    const CarriedScene carried = read_carried_scene(fixture());
    EXPECT_EQ(carried.pixel, (Pixel{5, 4}));
    EXPECT_EQ(carried.scene.settings.width, 12);
    EXPECT_EQ(carried.scene.settings.spp, 3);
    EXPECT_EQ(carried.scene.nodes.at(0).name, "葉 é");
    EXPECT_EQ(carried.scene.meshes.at(0).file, "/example/models/leaf.obj");
}

TEST(CarriedScene, PrefersAnAssetThatMovedWithThePng) {
    const ScratchFolder folder;
    const fs::path leaf = folder.write("models/leaf.obj", "");
    const fs::path png = folder.write("shots/a.png", read_file(fixture()));
    EXPECT_EQ(read_carried_scene(png).scene.meshes.at(0).file, fs::canonical(leaf));
}

TEST(CarriedScene, NamesNoFolderUnlessItHasAssets) {
    EXPECT_THAT(format_carried_scene({}, "/example/a.png"), testing::Not(testing::HasSubstr("example")));
}

TEST(CarriedScene, AnyCutOrChangedByteIsRefusedByName) {
    const std::string whole = read_file(fixture());
    for (std::size_t i = 0; i < whole.size(); ++i) {
        std::string changed = whole;
        changed[i] = static_cast<char>(changed[i] ^ 1);
        for (const std::string& bytes : {whole.substr(0, i), changed}) {
            EXPECT_THAT([&] { decode_carried_scene(bytes, "bad.png"); },
                        testing::ThrowsMessage<InputError>(testing::HasSubstr("bad.png: ")))
                << i;
        }
    }
}

TEST(MatchingPixel, ShowsTheSameThingOrIsDropped) {
    const Settings from{.width = 40, .height = 20};
    EXPECT_EQ(matching_pixel(Pixel{39, 19}, from, from), (Pixel{39, 19}));
    EXPECT_EQ(matching_pixel(Pixel{1, 2}, from, {.width = 120, .height = 60}), (Pixel{4, 7}));
    EXPECT_EQ(matching_pixel(Pixel{12, 2}, from, {.width = 20, .height = 20}), (Pixel{2, 2}));
    EXPECT_EQ(matching_pixel(Pixel{9, 2}, from, {.width = 20, .height = 20}), std::nullopt);
}

} // namespace
} // namespace raystack::test
