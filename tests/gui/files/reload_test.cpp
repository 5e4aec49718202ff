// The open file changes on disk.
#include "gui/files/desk.h"

#include "support/file.h"

namespace raystack::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Reload : public Desk {
protected:
    std::string edit_by_hand(std::string_view from, std::string_view to) {
        std::string text = replaced(ball_scene, from, to);
        write_file(file, text); // by a rename, as text editors do
        return text;
    }
    void reload() {
        push("changed.reload");
        settle();
    }

    const fs::path file = folder / "ball.rscene";
};

TEST_F(Reload, IsAStepThatKeepsTheViewTheSelectionAndTheFlags) {
    start([](Scene& scene) { scene.settings.seed = 9; });
    nudge_ball();
    press(Qt::Key_1, Qt::KeypadModifier);
    edit_by_hand(R"("spp": 4)", R"("spp": 3)");
    wait_until([&] { return !label("changed.text").empty(); });
    EXPECT_THAT(label("changed.text"), HasSubstr("has unsaved changes here"));
    const Transform standpoint = view_3d().observer().transform();
    reload();
    EXPECT_EQ(scene().settings.spp, 3);
    EXPECT_EQ(scene().settings.seed, 9U);
    EXPECT_EQ(selected(), std::vector<Id>{"ball"});
    EXPECT_EQ(view_3d().observer().transform(), standpoint);
    EXPECT_FALSE(document().modified());
    EXPECT_EQ(label("changed.text"), "");

    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(ball_x(), 1);
    EXPECT_TRUE(document().modified());
}

TEST_F(Reload, OfAMistakeSaysWhereAndKeepsTheScene) {
    start();
    const Scene before = scene();
    edit_by_hand("roughness", "roughnes");
    reload();
    EXPECT_THAT(notices(), HasSubstr(R"(ball.rscene:8: unknown key "roughnes")"));
    EXPECT_THAT(notices(), HasSubstr(R"(nearest valid key is "roughness")"));
    edit_by_hand(R"("version": 1)", R"("version": 7)");
    reload();
    EXPECT_THAT(notices(), HasSubstr("format version 7"));
    EXPECT_EQ(scene(), before);

    edit_by_hand(R"("spp": 4)", R"("spp": 3)");
    reload();
    EXPECT_EQ(notices(), "");
}

TEST_F(Reload, IsNotOfferedForOurOwnSave) {
    start();
    nudge_ball();
    save();
    EXPECT_EQ(files().watch.known(), gui::fingerprint_of(read_file(file)));
    EXPECT_EQ(label("changed.text"), "");
}

TEST_F(Reload, ADeletedFileLeavesTheSceneUnsaved) {
    start();
    fs::remove(file);
    wait_until([&] { return document().modified(); });
    EXPECT_THAT(label("changed.text"), HasSubstr("deleted"));
    push("changed.save");
    settle();
    EXPECT_TRUE(fs::exists(file));
    EXPECT_EQ(label("changed.text"), "");
}

TEST_F(Reload, KeepingMineStillKeepsTheirsWhenItIsSavedOver) {
    start();
    const std::string theirs = edit_by_hand(R"("spp": 4)", R"("spp": 3)");
    push("changed.keep");
    EXPECT_TRUE(document().modified());
    save();
    EXPECT_FALSE(document().modified());
    EXPECT_EQ(read_file(folder / "ball.backup.rscene"), theirs);
}

TEST_F(Reload, SavingOverAChangeThatWasNotSeenAsksFirst) {
    start();
    nudge_ball();
    const std::string theirs = edit_by_hand(R"("spp": 4)", R"("spp": 3)");
    save();
    EXPECT_THAT(question(), HasSubstr("has changed on disk"));
    answer("cancel");
    EXPECT_EQ(read_file(file), theirs);
    save();
    answer("replace");
    settle();
    EXPECT_FALSE(document().modified());
    EXPECT_EQ(read_file(folder / "ball.backup.rscene"), theirs);
}

TEST_F(Reload, RevertReadsTheAssetsAgain) {
    open(write_room());
    nudge_ball();
    write_image("room/maps/red.png", Qt::blue);
    choose("file.revert");
    answer("discard");
    settle();
    EXPECT_EQ(ball_x(), 0);
    EXPECT_EQ(scene().textures[0].asset->data.texels[2], 255);
    EXPECT_FALSE(document().modified());
}

} // namespace
} // namespace raystack::test
