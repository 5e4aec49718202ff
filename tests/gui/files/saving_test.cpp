#include "gui/files/desk.h"

#include "edit/items.h"
#include "format/scene_file.h"
#include "support/file.h"

#include <QApplication>
#include <QFileDialog>

namespace raystack::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Saving : public Desk {
protected:
    float saved_x(std::string_view name = "ball.rscene") {
        const Scene saved = read_scene_file(folder / name);
        return item_with(saved.nodes, "ball").transform.translation.x;
    }
    void set_x(float x) {
        document().edit("Move",
                        [x](Scene& scene) { item_with(scene.nodes, "ball").transform.translation.x = x; });
    }
    void save_as(const fs::path& path) {
        press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        type_path(path);
        settle();
    }
};

TEST_F(Saving, ASceneBuiltFromNothingOpensToTheSameFilm) {
    press(Qt::Key_N, Qt::ControlModifier);
    EXPECT_EQ(title(), "Untitled – RayStack");
    document().edit("Shrink", [](Scene& scene) { scene.settings = {.width = 32, .height = 18, .spp = 2}; });
    choose("add.torus");
    hover(view_3d(), view_3d().rect().center());
    press_keys("gx2\n");
    wait_for_render();
    const auto film = frame().image->pixels;
    EXPECT_EQ(title(), "Untitled* – RayStack");

    press(Qt::Key_S, Qt::ControlModifier);
    type_path(folder / "mine");
    settle();
    EXPECT_EQ(title(), "mine.rscene – RayStack");
    press(Qt::Key_N, Qt::ControlModifier);
    choose_file(Qt::Key_O, folder / "mine.rscene");
    wait_for_render();
    EXPECT_TRUE(frame().image->pixels == film);
}

TEST_F(Saving, TheTitleFollowsUndoAndTakesANameLiterally) {
    open(folder.write("a[*]<b>.rscene", ball_scene));
    EXPECT_EQ(title(), "a[*]<b>.rscene – RayStack");
    nudge_ball();
    EXPECT_EQ(title(), "a[*]<b>.rscene* – RayStack");
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(title(), "a[*]<b>.rscene – RayStack");
}

TEST_F(Saving, OnlyTheStateThatWasWrittenCountsAsSaved) {
    start();
    set_x(1);
    commands().save();
    EXPECT_TRUE(document().modified());
    set_x(2);
    settle();
    EXPECT_EQ(saved_x(), 1);
    EXPECT_TRUE(document().modified());
    document().history().undo();
    EXPECT_FALSE(document().modified());
    EXPECT_TRUE(document().history().isClean());

    commands().save();
    document().history().undo();
    set_x(3); // at the same depth of the history as what is being written
    settle();
    EXPECT_TRUE(document().modified());
}

TEST_F(Saving, TwoInARowDoNotTakeEachOtherForStrangers) {
    start();
    for (const float x : {1.0F, 2.0F}) {
        set_x(x);
        commands().save();
    }
    settle();
    EXPECT_FALSE(asking());
    EXPECT_EQ(saved_x(), 2);
}

TEST_F(Saving, ADragThatIsUnderWayIsLeftOut) {
    start();
    nudge_ball();
    press_keys("gx5");
    ASSERT_EQ(ball_x(), 6);
    commands().save();
    settle();
    EXPECT_EQ(saved_x(), 1);
    press_keys("\n");
    EXPECT_TRUE(document().modified());
}

TEST_F(Saving, AValueThatIsStillBeingTypedIsIncluded) {
    start();
    document().selection().set({"ball"});
    QApplication::processEvents();
    auto& field = find<QWidget>("transform.translation.x");
    click(field, field.rect().center());
    type("3");
    save();
    EXPECT_EQ(saved_x(), 3);
    EXPECT_FALSE(document().modified());
}

TEST_F(Saving, AFailureKeepsEverythingAndStopsWhatWasToFollow) {
    open(folder.write("gone/ball.rscene", ball_scene));
    nudge_ball();
    fs::remove_all(folder / "gone");
    press(Qt::Key_N, Qt::ControlModifier);
    answer("save");
    settle();
    EXPECT_THAT(notices(), HasSubstr("ball.rscene: cannot write: No such file"));
    EXPECT_EQ(title(), "ball.rscene* – RayStack");
    EXPECT_EQ(ball_x(), 1);
}

TEST_F(Saving, AModelIsNeverOverwrittenEvenByName) {
    open(folder.write("leaf.obj", triangle_obj));
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_THAT(find<QFileDialog>().selectedFiles().value(0).toStdString(), HasSubstr("leaf.rscene"));
    type_path(folder / "other.obj");
    settle();
    EXPECT_EQ(document().path(), folder / "other.obj.rscene");
    EXPECT_EQ(read_file(folder / "leaf.obj"), triangle_obj);
}

TEST_F(Saving, ABundledSceneAsksForAName) {
    files().opener.protect(folder.path());
    start();
    nudge_ball();
    press(Qt::Key_S, Qt::ControlModifier);
    type_path(folder / "copy.rscene");
    settle();
    nudge_ball();
    save();
    EXPECT_EQ(saved_x("copy.rscene"), 2);
    EXPECT_EQ(read_file(folder / "ball.rscene"), ball_scene);
}

TEST_F(Saving, AssetsAreFoundFromAnotherFolderAndAfterAMove) {
    fs::create_directories(write_room().parent_path() / "deep/er");
    open(folder / "room/room.rscene");
    save_as(folder / "room/deep/er/copy.rscene");
    fs::rename(folder / "room", folder / "moved");
    open(folder / "moved/deep/er/copy.rscene");
    EXPECT_EQ(notices(), "");
    EXPECT_TRUE(scene().meshes[0].asset && scene().textures[0].asset);
}

TEST_F(Saving, CommentsAreKeptInABackupThatIsNeverReplaced) {
    const std::string commented = "// mine\n" + std::string(ball_scene);
    folder.write("ball.backup.rscene", "older");
    open(folder.write("ball.rscene", commented));
    for (int round = 0; round < 2; ++round) {
        nudge_ball();
        save();
    }
    EXPECT_THAT(notices(), HasSubstr("ball.backup-2.rscene"));
    EXPECT_EQ(read_file(folder / "ball.backup.rscene"), "older");
    EXPECT_EQ(read_file(folder / "ball.backup-2.rscene"), commented);
    EXPECT_FALSE(fs::exists(folder / "ball.backup-3.rscene"));
}

TEST_F(Saving, FlagsAreNotUnsavedChanges) {
    start([](Scene& scene) { scene.settings.spp = 2; });
    EXPECT_TRUE(window.close());
    EXPECT_EQ(read_file(folder / "ball.rscene"), ball_scene);
}

TEST_F(Saving, EveryWayOutAsksFirst) {
    start();
    nudge_ball();
    const fs::path other = folder.write("other.rscene", ball_scene);
    const std::vector<std::function<void()>> ways{[&] { press(Qt::Key_N, Qt::ControlModifier); },
                                                  [&] {
                                                      press(Qt::Key_O, Qt::ControlModifier);
                                                      type_path(other);
                                                  },
                                                  [&] { choose("file.example.box"); },
                                                  [&] { choose("file.recent.1"); },
                                                  [&] { drop({other}); },
                                                  [&] { choose("file.revert"); },
                                                  [&] { press(Qt::Key_Q, Qt::ControlModifier); },
                                                  [&] { window.close(); }};
    for (const auto& way : ways) {
        way();
        EXPECT_EQ(question(), "Save the changes to ball.rscene?");
        answer("cancel");
        settle();
        EXPECT_TRUE(window.isVisible());
        EXPECT_EQ(ball_x(), 1);
    }
    press(Qt::Key_N, Qt::ControlModifier);
    answer("discard");
    EXPECT_EQ(title(), "Untitled – RayStack");
    EXPECT_EQ(saved_x(), 0);
}

TEST_F(Saving, QuittingWaitsForTheSave) {
    start();
    nudge_ball();
    press(Qt::Key_Q, Qt::ControlModifier);
    answer("save");
    wait_until([&] { return !window.isVisible(); });
    EXPECT_EQ(saved_x(), 1);
}

TEST_F(Saving, AnEditMadeWhileAFileOpensIsAskedAbout) {
    start();
    commands().open(folder.write("other.rscene", ball_scene));
    set_x(4);
    answer("save");
    wait_until([&] { return document().path() == folder / "other.rscene"; });
    EXPECT_EQ(saved_x(), 4);
}

} // namespace
} // namespace raystack::test
