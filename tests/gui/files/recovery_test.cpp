// Autosave, and editors that are killed.
#include "gui/files/desk.h"

#include "format/scene_file.h"
#include "style/text.h"
#include "support/file.h"

#include <QApplication>
#include <QDir>
#include <QProcess>

#include <csignal>

namespace raystack::test {
namespace {

namespace fs = std::filesystem;
using gui::from_path;
using testing::HasSubstr;

class Recovery : public Desk {
protected:
    Recovery() {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_DATA_HOME", from_path(folder / "data"));
        environment.insert("XDG_CONFIG_HOME", from_path(folder / "config"));
        other.setProcessEnvironment(environment);
    }
    ~Recovery() override {
        other.kill();
        other.waitForFinished(-1);
    }

    QStringList autosaves() const { return QDir(from_path(autosave_folder)).entryList({"*.rscene"}); }

    void start_other_with_an_edit() {
        other.start(QApplication::applicationDirPath() + "/unsaved_editor",
                    {RAYSTACK_BIN_DIR "/raystack", from_path(file)});
        wait_until([&] { return !autosaves().empty(); });
    }
    void crash_other_with_an_edit() {
        start_other_with_an_edit();
        other.kill();
        other.waitForFinished(-1);
    }
    void start_autosave() {
        files().autosave.start(autosave_folder);
        settle();
    }

    const fs::path autosave_folder = folder / "data/raystack/editor/autosave";
    const fs::path file = folder.write("ball.rscene", ball_scene);
    QProcess other;
};

TEST_F(Recovery, AKilledEditorsSceneComesBackUnsavedUnderItsOwnName) {
    crash_other_with_an_edit();
    const QStringList left = autosaves();
    start_autosave();
    EXPECT_THAT(label("recovery.text"), HasSubstr("ball.rscene had unsaved changes"));
    push("recovery.later");
    EXPECT_EQ(label("recovery.text"), "");
    EXPECT_EQ(autosaves(), left);

    choose("file.recover");
    push("recovery.recover");
    settle();
    EXPECT_EQ(scene().nodes.front().transform.translation.x, 7);
    EXPECT_EQ(document().path(), file);
    EXPECT_EQ(title(), "ball.rscene* – RayStack");
    EXPECT_EQ(autosaves().size(), 1);
    EXPECT_NE(autosaves(), left);

    save();
    settle();
    EXPECT_EQ(read_scene_file(file).nodes.front().transform.translation.x, 7);
    EXPECT_TRUE(fs::is_empty(autosave_folder));
}

TEST_F(Recovery, ALiveEditorsAutosaveIsNotOffered) {
    start_other_with_an_edit();
    start_autosave();
    EXPECT_EQ(label("recovery.text"), "");
    EXPECT_FALSE(find<QAction>("file.recover").isEnabled());
}

TEST_F(Recovery, NoticesThatTheFileChangedAfterTheCrash) {
    crash_other_with_an_edit();
    folder.write("ball.rscene", replaced(ball_scene, "48", "50"));
    start_autosave();
    push("recovery.recover");
    wait_until([&] { return !label("changed.text").empty(); });
}

TEST_F(Recovery, ADamagedAutosaveIsReportedAndKeptUntilItIsDeleted) {
    folder.write("data/raystack/editor/autosave/old.rscene", "{");
    start();
    start_autosave();
    push("recovery.recover");
    settle();
    EXPECT_THAT(notices(), HasSubstr("old.rscene"));
    push("recovery.delete");
    answer("cancel");
    settle();
    EXPECT_EQ(autosaves().size(), 1);
    push("recovery.delete");
    answer("delete");
    settle();
    EXPECT_TRUE(autosaves().empty());
}

TEST_F(Recovery, EditsThatNeverPauseAreAutosavedUntilTheyAreDiscarded) {
    start();
    start_autosave();
    wait_until([&] {
        document().edit("Expose", [](Scene& scene) { scene.settings.exposure += 0.001F; });
        return !autosaves().empty();
    });
    window.close();
    answer("discard");
    settle();
    EXPECT_TRUE(fs::is_empty(autosave_folder));
}

TEST_F(Recovery, AFolderThatCannotBeWrittenIsReported) {
    start();
    files().autosave.start(file / "below a file");
    nudge_ball();
    wait_until([&] { return !notices().empty(); });
    EXPECT_THAT(notices(), HasSubstr("Autosave failed"));
}

TEST_F(Recovery, TheProgramLeavesItsAutosaveWhenItIsTerminated) {
    other.start(RAYSTACK_BIN_DIR "/raystack-editor", {from_path(file), "--device", "cpu"});
    const fs::path settings = folder / "config/raystack/editor.conf";
    wait_until(
        [&] { return fs::exists(settings) && read_file(settings).find("ball.rscene") != std::string::npos; });
    fs::remove(file); // the one way to give it unsaved changes from outside
    wait_until([&] { return !autosaves().empty(); });
    other.terminate();
    other.waitForFinished(-1);
    EXPECT_EQ(other.exitCode(), SIGTERM);
    start_autosave();
    EXPECT_THAT(label("recovery.text"), HasSubstr("ball.rscene"));
}

TEST_F(Recovery, AScreenshotTouchesNoSettingsAndNoAutosave) {
    other.start(RAYSTACK_BIN_DIR "/raystack-editor",
                {from_path(file), "--device", "cpu", "--screenshot", from_path(folder / "out.png")});
    other.waitForFinished(-1);
    EXPECT_EQ(other.exitCode(), 0);
    EXPECT_FALSE(fs::exists(folder / "data") || fs::exists(folder / "config"));
}

TEST_F(Recovery, AMistakeInTheCommandLinesFileStillEndsTheProgram) {
    other.start(RAYSTACK_BIN_DIR "/raystack-editor", {from_path(folder.write("typo.rscene", "{"))});
    other.waitForFinished(-1);
    EXPECT_EQ(other.exitCode(), 2);
}

} // namespace
} // namespace raystack::test
