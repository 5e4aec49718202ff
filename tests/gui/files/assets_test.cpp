// Assets that are loaded after an edit, or are missing.
#include "gui/files/desk.h"

#include "format/scene_file.h"

#include <QTreeWidget>

namespace raystack::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Assets : public Desk {
protected:
    void use_image(const fs::path& file) {
        document().edit("Image", [&](Scene& scene) { scene.textures[0].file = file; });
    }
    bool whole() { return scene().meshes[0].asset && scene().meshes[1].asset && scene().textures[0].asset; }
};

TEST_F(Assets, AnotherImageIsLoadedOnceHoweverOftenItIsUndone) {
    open(write_room());
    use_image(write_image("blue.png", Qt::blue));
    document().edit("Wrap", [](Scene& scene) { scene.textures[0].wrap_u = Wrap::Clamp; });
    wait_until([&] { return whole(); });
    const TextureAsset blue = scene().textures[0].asset;
    EXPECT_EQ(blue->data.texels[2], 255);
    EXPECT_EQ(document().history().count(), 2);

    fs::remove(folder / "blue.png");
    fs::remove(folder / "room/maps/red.png");
    for (const int step : {1, 0, 1, 2}) {
        document().history().setIndex(step);
        wait_until([&] { return whole(); });
        EXPECT_EQ(scene().textures[0].asset == blue, step > 0);
    }
    EXPECT_EQ(notices(), "");
}

TEST_F(Assets, AFinelyCutShapeGetsItsTriangles) {
    start();
    document().edit("Cut", [](Scene& scene) {
        scene.meshes[0] = {.id = "plane", .shape = Shape::Torus, .segments = 200};
    });
    EXPECT_FALSE(scene().meshes[0].asset);
    wait_until([&] { return scene().meshes[0].asset != nullptr; });
}

TEST_F(Assets, AFailureIsReportedOnceAndNotTriedAgain) {
    open(write_room());
    int warnings = 0;
    QObject listener;
    QObject::connect(&session, &gui::Session::warned, &listener, [&] { ++warnings; });
    use_image(folder.write("bad.png", "no picture"));
    wait_until([&] { return !files().assets.missing().empty(); });
    EXPECT_THAT(notices(), HasSubstr("bad.png"));

    write_image("bad.png", Qt::green);
    document().edit("Wrap", [](Scene& scene) { scene.textures[0].wrap_u = Wrap::Clamp; });
    settle();
    EXPECT_FALSE(whole());
    EXPECT_EQ(warnings, 1);

    choose("file.relink");
    push("relink.retry");
    wait_until([&] { return whole() && !asking(); });
    EXPECT_EQ(notices(), "");
    EXPECT_EQ(document().history().count(), 2);
}

TEST_F(Assets, AMissingModelIsAPlaceholderAndSurvivesASave) {
    const fs::path room = write_room();
    const std::vector<Mesh> meshes = read_scene_file(room).meshes;
    fs::remove(folder / "room/leaf.obj");
    open(room);
    EXPECT_THAT(notices(), HasSubstr("leaf.obj: cannot read"));
    EXPECT_EQ(label("missing.text"), "leaf.obj is missing or cannot be read.");
    wait_for_render();
    const Color middle = frame().image->at(12, 8);
    EXPECT_TRUE(middle.x > 0 && middle.y == 0);
    nudge_ball();
    save();
    EXPECT_FALSE(document().modified());
    EXPECT_EQ(read_scene_file(room).meshes, meshes);
}

TEST_F(Assets, LocatingOneFindsTheOthersInOneStep) {
    const fs::path room = write_room();
    fs::create_directories(folder / "new/further");
    fs::rename(folder / "room/leaf.obj", folder / "new/leaf.obj");
    fs::rename(folder / "room/maps", folder / "new/further/maps");
    write_image("new/red.png", Qt::black); // nearer, but less like the one that was lost
    open(room);
    push("missing.relink");
    EXPECT_EQ(find<QTreeWidget>("relink.files").topLevelItemCount(), 2);
    push("relink.locate");
    type_path(folder / "new/leaf.obj");
    wait_until([&] { return whole() && !asking(); });
    EXPECT_EQ(scene().textures[0].file, folder / "new/further/maps/red.png");
    EXPECT_EQ(document().history().count(), 1);
    EXPECT_EQ(label("missing.text"), "");
    EXPECT_FALSE(find<QAction>("file.relink").isEnabled());

    document().history().undo();
    wait_until([&] { return files().assets.missing().size() == 2; });
}

TEST_F(Assets, AFileThatCrashesItsReaderCostsOnlyItself) {
    // The first worker has every file. Then one has the shapes, one the model and one the image.
    const fs::path worker = folder.write("worker", "#!/bin/sh\nprintf x >> \"$0.runs\"\n"
                                                   "case $(cat \"$0.runs\") in x|xxx) kill -KILL $$;; esac\n"
                                                   "exec '" RAYSTACK_BIN_DIR "/raystack' \"$@\"\n");
    fs::permissions(worker, fs::perms::owner_all);
    gui::Reading reading(worker);
    gui::Loaded loaded;
    reading.start({write_room()}, [&](gui::Loaded& read) { loaded = read; }, [](const gui::Failure&) {});
    wait_until([&] { return !reading.file(); });
    ASSERT_EQ(loaded.unreadable.size(), 1U);
    EXPECT_THAT(loaded.unreadable[0].cause, HasSubstr("leaf.obj: cannot open"));
    EXPECT_TRUE(loaded.scene.textures[0].asset);
}

} // namespace
} // namespace raystack::test
