#include "gui/driver.h"

#include "style/text.h"
#include "support/file.h"

#include <QAbstractButton>
#include <QAction>
#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QTest>

namespace raystack::test {
namespace {

using testing::HasSubstr;

class PassingOn : public Driver {
protected:
    void save_as(const char* name) {
        wait_until([&] { return window.findChild<QFileDialog*>() != nullptr; });
        QWidget* field = find<QFileDialog>().focusWidget();
        QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(field, gui::from_path(folder / name));
        QTest::keyClick(field, Qt::Key_Return);
        wait_until([&] { return window.findChild<QFileDialog*>() == nullptr && exists(folder / name); });
        window.activateWindow();
        wait_until([&] { return window.isActiveWindow(); });
    }
    void reopen(const char* name) {
        std::filesystem::remove(folder / "ball.rscene");
        choose_file(Qt::Key_O, folder / name);
        wait_until([&] { return session.picture().has_value(); });
    }
};

TEST_F(PassingOn, ACaptureOpensWithItsPictureAndItsPixelMarked) {
    render();
    pick(on_ball);
    const QImage shown = session.picture()->shown;
    press(Qt::Key_E, Qt::ControlModifier);
    save_as("pixel.rcapture");
    reopen("pixel.rcapture");
    EXPECT_FALSE(session.document().scene());
    EXPECT_EQ(session.picture()->shown, shown);
    EXPECT_EQ(session.picked(), on_ball);
    EXPECT_FALSE(inspection().capture()->sources.empty());
    click(view(), position_of(on_wall));
    EXPECT_THAT(notices(), HasSubstr("holds only the marked pixel"));
    EXPECT_EQ(inspection().capture()->pixel, on_ball);
}

TEST_F(PassingOn, ABugReportHasAPictureAndASceneThatCanBeClicked) {
    render();
    pick(on_ball);
    const Color wall = frame().image->at(on_wall.x, on_wall.y);
    folder.write("bug.png", "someone else's");
    press(Qt::Key_B, Qt::ControlModifier | Qt::ShiftModifier);
    QTest::mouseClick(&find<QAbstractButton>("with_scene"), Qt::LeftButton);
    save_as("bug.rcapture");
    wait_until([&] { return exists(folder / "bug-2.png"); });
    EXPECT_EQ(read_file(folder / "bug.png"), "someone else's");
    EXPECT_GE(QImage(gui::from_path(folder / "bug-2.png")).width(), 900);

    reopen("bug.rcapture");
    wait_for_render();
    EXPECT_EQ(session.picked(), on_ball);
    EXPECT_EQ(inspection().capture()->pixel, on_ball);
    pick(on_wall);
    EXPECT_EQ(inspection().capture()->value, (Float3{wall.x, wall.y, wall.z}));
}

TEST_F(PassingOn, ExportsAndACommandThatOwnsUpToUnsavedEdits) {
    render();
    pick(on_ball);
    find<QAction>("file.export_csv").trigger();
    save_as("values.csv");
    EXPECT_THAT(read_file(folder / "values.csv"), HasSubstr(",object,0,<b>ball</b>,"));

    const auto copied = [&] {
        press(Qt::Key_C, Qt::ControlModifier | Qt::AltModifier);
        return QGuiApplication::clipboard()->text().toStdString();
    };
    EXPECT_THAT(copied(),
                testing::MatchesRegex(
                    "raystack trace .*ball.rscene'? --pixel 24,16 --spp 4 --device cpu --sample ."));
    session.document().edit("Seed", [](Scene& scene) { scene.settings.seed = 3; });
    wait_for_render();
    wait_for_capture();
    EXPECT_THAT(copied(), testing::StartsWith("# The scene has unsaved edits"));
}

} // namespace
} // namespace raystack::test
