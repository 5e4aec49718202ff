// The Render view, the status bar and the worker behind them.
#include "gui/driver.h"

#include "style/swatch.h"

#include <QAction>
#include <QApplication>
#include <QMenu>
#include <QMenuBar>
#include <QTest>
#include <QWheelEvent>

#include <set>

namespace raystack::test {
namespace {

using namespace gui;
using testing::EndsWith;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;

class Rendering : public Driver {
protected:
    void turn_wheel(QPoint position, int notches) {
        QWheelEvent event(position, view().mapToGlobal(position), {}, {0, 120 * notches}, {}, {},
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view(), &event);
    }

    void middle_drag(QPoint from, QPoint to) {
        QTest::mousePress(window.windowHandle(), Qt::MiddleButton, {}, view().mapTo(&window, from));
        QTest::mouseMove(window.windowHandle(), view().mapTo(&window, to));
        QTest::mouseRelease(window.windowHandle(), Qt::MiddleButton, {}, view().mapTo(&window, to));
    }
};

/// More samples than any test waits for.
void endless(Scene& scene) {
    scene.settings.spp = 1 << 24;
}

TEST_F(Rendering, ReportsItsDeviceProgressAndSpeed) {
    render();
    EXPECT_THAT(label("device"), StartsWith("CPU"));
    EXPECT_EQ(label("samples"), "4 / 4 samples");
    EXPECT_THAT(label("speed"), EndsWith("rays/s"));
    EXPECT_EQ(label("flagged"), "");
    EXPECT_EQ(label("exposure"), "");
}

TEST_F(Rendering, TellsOnceOfAnObjectThatIsLeftOut) {
    int warnings = 0;
    const QObject listener;
    QObject::connect(&session, &Session::warned, &listener, [&] { ++warnings; });
    render([](Scene& scene) { scene.nodes.front().transform.scale = {}; });
    EXPECT_THAT(notices(), HasSubstr(R"("wall" is left out)"));
    session.restart_render();
    wait_for_render();
    EXPECT_EQ(warnings, 1);
}

TEST_F(Rendering, TellsOfAnAutomaticExposure) {
    render([](Scene& scene) {
        scene.settings.auto_exposure = true;
        scene.environment.strength = 200;
    });
    EXPECT_THAT(label("exposure"), MatchesRegex(R"(exposure set automatically to -[6-9]\.[0-9] stops)"));
}

TEST_F(Rendering, PaintsEachPixelWhereAClickFindsIt) {
    render();
    const QImage screen = view().grab().toImage();
    for (const Pixel pixel : {Pixel{0, 0}, on_ball, Pixel{47, 31}}) {
        const Color value = frame().image->at(pixel.x, pixel.y);
        EXPECT_EQ(screen.pixelColor(position_of(pixel)),
                  shown_color({value.x, value.y, value.z}, session.render().picture()->look));
        pick(pixel);
        EXPECT_EQ(inspection().capture()->pixel, pixel);
    }
}

TEST_F(Rendering, ZoomsAtTheCursorAndPans) {
    render();
    const QRectF fitted = view().viewport().image_rect();
    const QPoint cursor = position_of({10, 20});
    turn_wheel(cursor, 30);
    ASSERT_EQ(view().viewport().scale(), 128);
    EXPECT_THAT(view().readout().toStdString(), StartsWith("10, 20  ("));
    click(view(), cursor + QPoint(128, 0));
    wait_for_capture();
    EXPECT_EQ(label("pixel"), "Pixel 11, 20");

    middle_drag(cursor, cursor + QPoint(256, -128));
    EXPECT_EQ(session.picker().pixel(), (Pixel{11, 20}));
    click(view(), cursor);
    wait_for_capture();
    EXPECT_EQ(label("pixel"), "Pixel 8, 21");
    EXPECT_EQ(label("badge"), "✓ verified");

    press(Qt::Key_Home);
    EXPECT_EQ(view().viewport().image_rect(), fitted);
}

TEST_F(Rendering, MovesThePickWithTheArrowKeysUpToTheEdge) {
    render();
    pick({1, 4});
    for (const Qt::Key key : {Qt::Key_Left, Qt::Key_Left, Qt::Key_Up}) press(key);
    press(Qt::Key_Down, Qt::ShiftModifier);
    wait_for_capture();
    EXPECT_EQ(label("pixel"), "Pixel 0, 13");
}

TEST_F(Rendering, CapturesTheFrameOnScreenWhileItGoesOnAndOnceStopped) {
    start(endless);
    const int clicked_at = frame().samples;
    pick(on_ball);
    EXPECT_EQ(session.render().state(), RenderState::Running);
    EXPECT_EQ(std::ssize(inspection().capture()->tracks), clicked_at);
    EXPECT_EQ(label("badge"), "✓ verified");

    wait_until([&] { return frame().samples > clicked_at; });
    press(Qt::Key_Escape);
    wait_until([&] { return std::ssize(inspection().capture()->tracks) == frame().samples; });
    EXPECT_THAT(label("activity"), EndsWith("stopped"));
    EXPECT_EQ(label("badge"), "✓ verified");
}

TEST_F(Rendering, ResumesAfterItsWorkerIsKilled) {
    render();
    const QImage before = session.render().picture()->shown;
    kill_worker();
    EXPECT_THAT(notices(), HasSubstr("A new one is rendering the scene again"));
    wait_for_render();
    EXPECT_EQ(session.render().picture()->shown, before);
    pick(on_ball);
    EXPECT_EQ(label("badge"), "✓ verified");
}

TEST_F(Rendering, GivesUpOnAWorkerThatKeepsDyingUntilItIsRestarted) {
    start(endless);
    for (int deaths = 0; deaths <= LiveRender::most_restarts; ++deaths) kill_worker();
    EXPECT_EQ(session.render().state(), RenderState::Failed);
    EXPECT_THAT(notices(), HasSubstr("keeps dying"));
    click(view(), position_of(on_ball));
    EXPECT_THAT(notices(), HasSubstr("Render > Restart"));

    press(Qt::Key_F12);
    pick(on_ball);
    EXPECT_EQ(label("badge"), "✓ verified");
}

TEST_F(Rendering, HasAnIdAndATooltipForEveryAction) {
    std::set<QString> ids;
    std::vector<const QMenu*> menus{find<QAction>("file.examples").menu()};
    for (const QAction* title : window.menuBar()->actions()) menus.push_back(title->menu());
    for (const QMenu* menu : menus) {
        for (const QAction* action : menu->actions()) {
            if (action->isSeparator()) continue;
            SCOPED_TRACE(action->text().toStdString());
            EXPECT_TRUE(action->objectName().contains('.'));
            EXPECT_TRUE(ids.insert(action->objectName()).second);
            EXPECT_NE(action->toolTip(), action->text().remove('&'));
        }
    }
    EXPECT_TRUE(ids.contains("file.example.hall"));
}

} // namespace
} // namespace raystack::test
