// G, R and S, and the gizmos.
#include "gui/workshop.h"

#include <QTest>

namespace raystack::test {
namespace {

using namespace gui;

class Transforming : public Workshop {
protected:
    Transforming() {
        start_from_the_front();
        document().selection().set({"ball"});
        hover(view_3d(), position_of_point({2, 0, 0}));
    }

    const Transform& ball() { return node("ball").transform; }

    /// The middle of the handle for that axis.
    QPoint handle_for(int axis) {
        const Gizmo gizmo = view_3d().tool().gizmo().value();
        for (const Gizmo::Handle& handle : gizmo.handles())
            if (handle.constraint && handle.constraint->axis == axis && !handle.constraint->plane)
                return (handle.line.size() == 2 ? handle.line.boundingRect().center() : handle.line[5])
                    .toPoint();
        throw std::runtime_error("the gizmo has no such handle");
    }

    double pixel() { return view_3d().projector().pixel_size({}); }
};

TEST_F(Transforming, TakesTypedNumbersAlongAnAxis) {
    press_keys("gy1,5\n");
    EXPECT_EQ(ball(), (Transform{.translation = {0, 1.5, 0}}));
    press_keys("rx-37.55\b\n");
    EXPECT_EQ(ball(), (Transform{{0, 1.5, 0}, {-37.5, 0, 0}}));
    press_keys("s.5\n");
    EXPECT_EQ(ball(), (Transform{{0, 1.5, 0}, {-37.5, 0, 0}, {0.5, 0.5, 0.5}}));
    EXPECT_EQ(document().history().count(), 3);
    EXPECT_EQ(document().history().undoText(), "Scale <b>ball</b>");
}

TEST_F(Transforming, UsesTheLocalAxisWhenItsKeyIsPressedTwice) {
    press_keys("rz90\n");
    press_keys("gxx2\n");
    EXPECT_EQ(ball().translation, (Vec3{0, 2, 0}));
    press_keys("sxx3\n");
    EXPECT_EQ(ball(), (Transform{{0, 2, 0}, {0, 0, 90}, {3, 1, 1}}));
    press_keys("s");
    press(Qt::Key_Z, Qt::ShiftModifier);
    press_keys("2\n");
    EXPECT_EQ(ball().scale, (Vec3{6, 2, 1}));
}

TEST_F(Transforming, FollowsThePointerAsOneStep) {
    press_keys("g");
    for (const double x : {3.0, 4.0, 5.0}) hover(view_3d(), position_of_point({x, 1, 0}));
    EXPECT_EQ(document().history().count(), 0);
    click(view_3d(), position_of_point({5, 1, 0}));
    EXPECT_NEAR(ball().translation.x, 3, pixel());
    EXPECT_NEAR(ball().translation.y, 1, pixel());
    EXPECT_EQ(document().history().count(), 1);
    EXPECT_EQ(selected(), std::vector<Id>{"ball"});
}

TEST_F(Transforming, SnapsWithCtrl) {
    press_keys("r");
    hover(view_3d(), position_of_point({4, 3.8, 0}), Qt::ControlModifier);
    press_keys("\n");
    EXPECT_EQ(ball().rotation, (Vec3{0, 0, 45}));

    hover(view_3d(), position_of_point({2, 0, 0}));
    press_keys("gx");
    hover(view_3d(), position_of_point({4.2, 3, 0}), Qt::ControlModifier);
    press_keys("\n");
    EXPECT_EQ(ball().translation, (Vec3{2, 0, 0}));
}

TEST_F(Transforming, LeavesNoTraceWhenCancelled) {
    press_keys("gx1\n");
    press(Qt::Key_Z, Qt::ControlModifier);
    const Scene before = scene();
    press_keys("s2");
    EXPECT_EQ(ball().scale.x, 2);
    press(Qt::Key_Escape);
    EXPECT_EQ(scene(), before);
    EXPECT_NE(session.render().state(), RenderState::Stopped);

    press_keys("gx2");
    QTest::mouseClick(window.windowHandle(), Qt::RightButton, {}, view_3d().mapTo(&window, QPoint(9, 99)));
    EXPECT_EQ(scene(), before);
    press(Qt::Key_Y, Qt::ControlModifier);
    EXPECT_EQ(ball().translation.x, 1);
}

TEST_F(Transforming, RefusesANumberThatDoesNotFit) {
    press_keys("s" + std::string(45, '9') + "\n");
    EXPECT_TRUE(is_finite(ball().scale));
    EXPECT_THAT(notices(), testing::HasSubstr("must be"));
}

TEST_F(Transforming, TurnsManyAboutTheirMiddleAndAChildOnlyOnce) {
    document().selection().set({"camera", "lamp"});
    press(Qt::Key_P, Qt::ControlModifier);
    const Transform camera = node("camera").transform;
    document().selection().set({"camera", "lamp", "ball"});
    press_keys("rx180\n");
    EXPECT_EQ(ball().translation, (Vec3{0, 4, 1}));
    EXPECT_EQ(node("lamp").transform.translation, Vec3{});
    EXPECT_EQ(node("camera").transform, camera);
}

TEST_F(Transforming, DragsEachGizmo) {
    drag(view_3d(), Qt::LeftButton, handle_for(1), handle_for(1) + QPoint(25, -40));
    EXPECT_EQ(ball().translation.x, 0);
    EXPECT_NEAR(ball().translation.y, 40 * pixel(), 1e-4);
    EXPECT_EQ(document().history().count(), 1);

    const QPoint centre = position_of_point({0, ball().translation.y, 0});
    press(Qt::Key_S, Qt::ShiftModifier);
    drag(view_3d(), Qt::LeftButton, handle_for(0), 2 * handle_for(0) - centre, Qt::ControlModifier);
    EXPECT_EQ(ball().scale, (Vec3{2, 1, 1}));

    press(Qt::Key_R, Qt::ShiftModifier);
    const QPoint arm = handle_for(2) - centre;
    drag(view_3d(), Qt::LeftButton, centre + arm, centre + QPoint(arm.y(), -arm.x()), Qt::ControlModifier);
    EXPECT_EQ(ball().rotation, (Vec3{0, 0, 90}));

    press(Qt::Key_G, Qt::ShiftModifier);
    press(Qt::Key_Comma);
    EXPECT_EQ(handle_for(0).x(), centre.x()) << "the ball's own X now points up";
    EXPECT_EQ(document().history().count(), 3);
}

TEST_F(Transforming, NeverShears) {
    press_keys("rz60\nsx2\n");
    EXPECT_EQ(ball().rotation, (Vec3{0, 0, 60}));
    EXPECT_EQ(ball().shear, Vec3{});
    EXPECT_NEAR(ball().scale.x, std::sqrt(1 + 0.75), 1e-6);
    EXPECT_NEAR(ball().scale.y, std::sqrt(3 + 0.25), 1e-6);
}

TEST_F(Transforming, WarnsOfAZeroScaleOnlyWhileItIsKept) {
    press_keys("s0");
    wait_for_render();
    EXPECT_EQ(notices(), "");
    press_keys("\n");
    wait_until([&] { return !notices().empty(); });
    press(Qt::Key_Z, Qt::ControlModifier);
    wait_for_render();
    EXPECT_EQ(notices(), "");
}

TEST_F(Transforming, MovesACameraInItsOwnView) {
    document().selection().set({"camera"});
    hover(view(), position_of(on_ball));
    press_keys("g");
    hover(view(), position_of({on_ball.x, on_ball.y - 8}));
    press_keys("\n");
    EXPECT_NEAR(node("camera").transform.translation.y, 8 * 3.6397 / 32, 0.02); // it is focused at 5 m
}

TEST_F(Transforming, WorksInTheRenderViewToo) {
    hover(view(), position_of(on_ball));
    press_keys("g");
    hover(view(), position_of({on_ball.x + 8, on_ball.y}));
    press_keys("\n");
    // A 40 degree camera 5 m away sees 10 tan 20 metres in 32 rows.
    EXPECT_NEAR(ball().translation.x, 8 * 3.6397 / 32, 0.02);
    EXPECT_FALSE(session.picker().pixel());
}

} // namespace
} // namespace raystack::test
