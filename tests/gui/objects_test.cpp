// Selecting, adding and removing things.
#include "gui/workshop.h"

#include "format/scene_text.h"
#include "style/theme.h"

#include <QClipboard>
#include <QTest>

namespace raystack::test {
namespace {

using namespace gui;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class Objects : public Workshop {
protected:
    Objects() { start_from_the_front(); }

    /// Whether the widget shows the active object's colour within two pixels of there.
    static bool outlined_at(QWidget& widget, QPoint position) {
        const QImage patch = widget.grab(QRect(position - QPoint(2, 2), QSize(5, 5))).toImage();
        for (int i = 0; i < 25; ++i) {
            const QColor color = patch.pixelColor(i % 5, i / 5);
            if (color.red() > 200 && color.blue() < 110 && std::abs(color.hue() - colors::active.hue()) < 6)
                return true;
        }
        return false;
    }

    Color rendered(Pixel pixel) {
        wait_for_render();
        return frame().image->at(pixel.x, pixel.y);
    }
};

TEST_F(Objects, AreSelectedByClicksAndBoxesInThe3DView) {
    const QPoint rim = position_of_point({-1, 0, 0});
    EXPECT_FALSE(outlined_at(view_3d(), rim));
    click(view_3d(), position_of_point({0, 0, 0}));
    EXPECT_THAT(selected(), ElementsAre("camera")) << "its icon is in front of the ball";
    click(view_3d(), position_of_point({-0.65, -0.65, 0}));
    EXPECT_THAT(selected(), ElementsAre("ball"));
    EXPECT_TRUE(outlined_at(view_3d(), rim));

    const QPoint lamp = view_3d().mapTo(&window, position_of_point({0, 4, 1}));
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, Qt::ShiftModifier, lamp);
    EXPECT_THAT(selected(), ElementsAre("ball", "lamp"));
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, Qt::ShiftModifier, lamp);
    EXPECT_THAT(selected(), ElementsAre("ball"));

    click(view_3d(), {3, view_3d().height() / 2});
    EXPECT_THAT(selected(), IsEmpty());
    drag(view_3d(), Qt::LeftButton, position_of_point({-2, 5, 0}), position_of_point({2, 0.8, 0}));
    EXPECT_THAT(selected(), UnorderedElementsAre("lamp", "wall", "ball"));
    press(Qt::Key_I, Qt::ControlModifier);
    EXPECT_THAT(selected(), ElementsAre("camera"));
}

TEST_F(Objects, AreNotSelectedByABoxThatEscGivesUp) {
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, view_3d().mapTo(&window, QPoint(20, 200)));
    hover(view_3d(), {400, 300});
    press(Qt::Key_Escape);
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {},
                        view_3d().mapTo(&window, QPoint(400, 300)));
    EXPECT_THAT(selected(), IsEmpty());
}

TEST_F(Objects, AreSelectedOrProbedInTheRenderViewButNeverBoth) {
    pick(on_wall);
    EXPECT_THAT(selected(), IsEmpty());
    press(Qt::Key_W);
    wait_until([&] {
        click(view(), position_of(on_ball));
        return !selected().empty();
    });
    EXPECT_THAT(selected(), ElementsAre("ball"));
    EXPECT_EQ(session.picker().pixel(), on_wall);
    press(Qt::Key_P);
    pick({40, 4});
    EXPECT_THAT(selected(), ElementsAre("ball"));
}

TEST_F(Objects, OfEveryKindAreAddedSelectedAndRendered) {
    for (const char* kind : {"sphere", "box", "plane", "cylinder", "torus", "knot", "point_light",
                             "spot_light", "area_light", "directional_light", "camera", "group"}) {
        SCOPED_TRACE(kind);
        const std::size_t count = scene().nodes.size();
        choose(QString("add.") + kind);
        ASSERT_EQ(scene().nodes.size(), count + 1);
        EXPECT_THAT(selected(), ElementsAre(scene().nodes.back().id));
    }
    wait_for_render();
    EXPECT_EQ(notices(), "");
    EXPECT_EQ(node("area-light").light->type, LightType::Area);
    EXPECT_EQ(node("camera.001").transform, view_3d().observer().transform());
}

TEST_F(Objects, AreDuplicatedMovedDeletedAndBroughtBack) {
    document().selection().set({"ball"});
    press(Qt::Key_D, Qt::ShiftModifier);
    press_keys("x2\n");
    EXPECT_EQ(node("ball.001").transform.translation, (Vec3{2, 0, 0}));
    EXPECT_EQ(node("ball.001").mesh, "sphere");
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(scene().nodes.size(), 4U) << "the copy and its move are one step";
    press(Qt::Key_Y, Qt::ControlModifier);
    EXPECT_EQ(node("ball.001").transform.translation, (Vec3{2, 0, 0}));
    press(Qt::Key_X);
    EXPECT_EQ(scene().nodes.size(), 4U);
    EXPECT_THAT(selected(), IsEmpty());
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_THAT(selected(), ElementsAre("ball.001"));
    press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(scene().nodes.size(), 4U);
}

TEST_F(Objects, AreCopiedAndPastedAsTheyAreOrAsText) {
    document().selection().set({"wall"});
    press(Qt::Key_C, Qt::ControlModifier);
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_THAT(selected(), ElementsAre("wall.001"));

    QClipboard* clipboard = QGuiApplication::clipboard();
    const QString text = clipboard->text();
    EXPECT_EQ(parse_scene(text.toStdString(), "/any").nodes.size(), 1U);
    clipboard->setText(text);
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_EQ(node("wall.002").transform, node("wall").transform);
    EXPECT_EQ(scene().meshes.size(), 2U);

    clipboard->setText(QString(text).replace("translation", "translate"));
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_THAT(notices(), HasSubstr("the clipboard:"));
    EXPECT_EQ(scene().nodes.size(), 6U);
}

TEST_F(Objects, AreHiddenByAnEditAndIsolatedWithoutOne) {
    const Color wall = rendered(on_wall);
    const Color sky{0.2F, 0.2F, 0.2F};
    document().selection().set({"ball"});
    press(Qt::Key_Slash);
    EXPECT_EQ(rendered(on_wall), sky);
    press(Qt::Key_A);
    EXPECT_THAT(selected(), UnorderedElementsAre("ball", "lamp", "camera"));
    press(Qt::Key_Slash);
    EXPECT_EQ(rendered(on_wall), wall);
    EXPECT_EQ(document().history().count(), 0);

    document().selection().set({"wall"});
    press(Qt::Key_H);
    EXPECT_EQ(rendered(on_wall), sky);
    press(Qt::Key_H, Qt::AltModifier);
    EXPECT_EQ(rendered(on_wall), wall);
    EXPECT_THAT(selected(), ElementsAre("wall"));
}

TEST_F(Objects, SoloOnlyIfTheyGiveLight) {
    document().selection().set({"wall"});
    EXPECT_THAT(find<QAction>("object.solo").toolTip().toStdString(), HasSubstr("Select a light"));
    document().selection().set({"lamp"});
    press(Qt::Key_L);
    const Color solo = rendered(on_wall);
    press(Qt::Key_L);
    document().edit("Darken", [](Scene& edited) { edited.environment.strength = 0; });
    EXPECT_EQ(rendered(on_wall), solo);
}

} // namespace
} // namespace raystack::test
