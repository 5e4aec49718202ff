// Opening and saving, through the dialogs.
#include "gui/driver.h"

#include "capture/capture_file.h"
#include "share/shared_capture.h"
#include "style/text.h"

#include <QAction>

namespace raystack::test {
namespace {

using namespace gui;
using testing::HasSubstr;
using Files = Driver;

TEST_F(Files, ABadOneIsReportedAndTheSceneStays) {
    render();
    pick(on_ball);
    const Scene before = *session.document().scene();
    for (const std::string name : {"cut.rscene", "noise.glb", "<i>.rcapture"}) {
        choose_file(Qt::Key_O, folder.write(name, ball_scene.substr(0, 100)));
        EXPECT_THAT(notices(), HasSubstr(name));
        EXPECT_EQ(*session.document().scene(), before);
        EXPECT_EQ(label("pixel"), "Pixel 24, 16");
    }
    pick(on_wall);
    EXPECT_EQ(label("badge"), "✓ verified");
}

TEST_F(Files, AModelReplacesTheSceneAndItsWarningsAreShown) {
    render();
    pick(on_ball);
    choose_file(Qt::Key_O, folder.write("leaf.obj", "mtllib lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    EXPECT_THAT(window.windowTitle().toStdString(), HasSubstr("leaf.obj"));
    EXPECT_THAT(notices(), HasSubstr("lost.mtl"));
    EXPECT_EQ(label("pixel"), "");
    wait_until([&] { return session.render().picture().has_value(); });
    EXPECT_EQ(session.render().picture()->size.width(), 1280);
}

TEST_F(Files, TheLastOneAskedForWins) {
    session.open(folder.write("first.rscene", ball_scene));
    find<QAction>("file.example.hall").trigger();
    wait_until([&] { return !session.opening(); });
    EXPECT_EQ(session.document().path().filename(), "hall.rscene");
    EXPECT_TRUE(find<QAction>("render.whitted").isChecked());
}

TEST_F(Files, ASavedCaptureFillsTheDocksWithNoRender) {
    render();
    EXPECT_FALSE(find<QAction>("file.save_capture").isEnabled());
    pick(on_ball);
    const Capture saved = *inspection().capture();
    choose_file(Qt::Key_E, folder / "ball");
    wait_until([&] { return exists(folder / "ball.rcapture"); });

    choose_file(Qt::Key_O, folder / "ball.rcapture");
    EXPECT_FALSE(session.render().picture());
    EXPECT_FALSE(find<QAction>("render.restart").isEnabled());
    EXPECT_EQ(inspection().capture()->tracks, saved.tracks);
    EXPECT_EQ(inspection().capture()->value, saved.value);
    EXPECT_EQ(label("pixel"), "Pixel 24, 16");
    EXPECT_EQ(label("stack_heading"), "Chain of bounces");
}

TEST_F(Files, ADoubtfulCaptureSaysSo) {
    save_capture(folder / "odd.rcapture", {.pixel = Pixel{1, 2}, .verified = false, .dropped = 7});
    choose_file(Qt::Key_O, folder / "odd.rcapture");
    EXPECT_EQ(label("badge"), "✗ not verified");
    EXPECT_THAT(label("trouble"), HasSubstr("7 records did not fit"));
    EXPECT_NE(label("no_rays"), "");
}

TEST_F(Files, OneThatCannotBeWrittenIsReported) {
    render();
    pick(on_ball);
    session.save(folder / "absent/ball.rcapture", gui::capture_encoder(session, false));
    wait_until([&] { return !notices().empty(); });
    EXPECT_THAT(notices(), HasSubstr("cannot write"));
}

} // namespace
} // namespace raystack::test
