// Moving about in the 3D view, and the Render view's exposure and region.
#include "gui/workshop.h"

#include "scene/region.h"

#include <QWheelEvent>

namespace raystack::test {
namespace {

using namespace gui;
using Navigating = Workshop;

TEST_F(Navigating, OrbitsAndPansWithTheMiddleButtonOrWithAlt) {
    start_from_the_front();
    const QPoint from(200, 200);
    for (const auto& [button, keys] :
         {std::pair(Qt::MiddleButton, Qt::NoModifier), {Qt::LeftButton, Qt::AltModifier}}) {
        const Observer before = view_3d().observer();
        drag(view_3d(), button, from, from + QPoint(50, 20), keys);
        EXPECT_LT(view_3d().observer().angles().heading, before.angles().heading);
        EXPECT_GT(view_3d().observer().angles().elevation, before.angles().elevation);
        EXPECT_EQ(view_3d().observer().pivot(), before.pivot());

        wait_for_sight();
        const QPoint pivot = position_of_point(before.pivot());
        drag(view_3d(), button, from, from + QPoint(30, -40), keys | Qt::ShiftModifier);
        wait_for_sight();
        EXPECT_LE((position_of_point(before.pivot()) - pivot - QPoint(30, -40)).manhattanLength(), 2);
    }
    EXPECT_EQ(document().history().count(), 0);
    EXPECT_TRUE(selected().empty());
}

TEST_F(Navigating, ZoomsAtThePointer) {
    start_from_the_front();
    const QPoint lamp = position_of_point({0, 4, 1});
    const double distance = view_3d().observer().distance();
    QWheelEvent event(lamp, view_3d().mapToGlobal(lamp), {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&view_3d(), &event);
    wait_for_sight();
    EXPECT_NEAR(view_3d().observer().distance(), distance / 2, 1e-9);
    EXPECT_LE((position_of_point({0, 4, 1}) - lamp).manhattanLength(), 2);
}

TEST_F(Navigating, TakesTheNumpadViews) {
    render();
    const auto title_after = [&](Qt::Key key, Qt::KeyboardModifiers modifiers) {
        press(key, modifiers);
        return view_3d().observer().title().toStdString();
    };
    EXPECT_EQ(title_after(Qt::Key_7, Qt::KeypadModifier), "Top Orthographic");
    EXPECT_EQ(title_after(Qt::Key_3, {}), "Right Orthographic");
    EXPECT_EQ(title_after(Qt::Key_9, Qt::KeypadModifier), "Left Orthographic");
    EXPECT_EQ(title_after(Qt::Key_1, Qt::KeypadModifier | Qt::ControlModifier), "Back Orthographic");
    EXPECT_EQ(title_after(Qt::Key_4, Qt::KeypadModifier), "User Perspective");
    EXPECT_EQ(title_after(Qt::Key_5, Qt::KeypadModifier), "User Orthographic");
    EXPECT_EQ(document().history().count(), 0);
}

TEST_F(Navigating, FramesTheSelection) {
    start_from_the_front();
    document().selection().set({"ball"});
    press(Qt::Key_F);
    wait_for_sight();
    EXPECT_EQ(view_3d().observer().pivot(), glm::dvec3(0));
    const int height = position_of_point({0, -1, 0}).y() - position_of_point({0, 1, 0}).y();
    EXPECT_GT(height, view_3d().height() * 3 / 4);
    EXPECT_LT(height, view_3d().height());
}

TEST_F(Navigating, SetsTheCameraFromTheViewAndLooksThroughIt) {
    render();
    press(Qt::Key_3);
    press(Qt::Key_5);
    const Transform stand = view_3d().observer().transform();
    press(Qt::Key_0, Qt::KeypadModifier | Qt::ControlModifier | Qt::AltModifier);
    EXPECT_EQ(node("camera").transform, stand);
    EXPECT_EQ(node("camera").transform.rotation, (Vec3{0, 90, 0}));
    EXPECT_TRUE(view_3d().through_camera());

    press(Qt::Key_Z, Qt::ControlModifier);
    wait_for_sight();
    EXPECT_LE((position_of_point({0, 0, 0}) - view_3d().rect().center()).manhattanLength(), 2);
    press(Qt::Key_0, Qt::KeypadModifier);
    EXPECT_EQ(view_3d().observer().transform(), stand);
}

TEST_F(Navigating, ChangesTheExposureAndToneMapWithoutRenderingAgain) {
    render();
    const Picture before = *session.render().picture();
    press_keys("eee");
    press(Qt::Key_E, Qt::ShiftModifier);
    EXPECT_EQ(document().history().count(), 1);
    choose("display.none");
    wait_until([&] { return session.render().picture()->look.tone_map == ToneMap::None; });
    EXPECT_EQ(session.render().picture()->look.exposure, 1);
    EXPECT_NE(session.render().picture()->shown, before.shown);
    choose("display.automatic");
    wait_until([&] { return session.render().picture()->look.automatic; });
    EXPECT_EQ(frame().image, before.frame.image);
    EXPECT_EQ(session.render().state(), RenderState::Finished);
    pick(on_ball);
    EXPECT_EQ(label("badge"), "✓ verified");
}

TEST_F(Navigating, RendersOnlyTheMarkedRegion) {
    render();
    const Image whole = *frame().image;
    press(Qt::Key_B, Qt::ControlModifier);
    drag(view(), Qt::LeftButton, position_of({29, 19}), position_of({20, 10}));
    wait_for_render();
    const Rect region = region_of(scene().settings);
    EXPECT_EQ(QRect(region.x, region.y, region.width, region.height), QRect(20, 10, 10, 10));
    EXPECT_EQ(frame().image->at(on_ball.x, on_ball.y), whole.at(on_ball.x, on_ball.y));
    EXPECT_EQ(frame().image->at(on_wall.x, on_wall.y), Color{});
    EXPECT_FALSE(session.picker().pixel());

    press(Qt::Key_B, Qt::ControlModifier | Qt::AltModifier);
    wait_for_render();
    EXPECT_EQ(frame().image->pixels, whole.pixels);
}

} // namespace
} // namespace raystack::test
