// From an empty scene to a saved one, by mouse and keys alone.
#include "gui/workshop.h"

#include "edit/items.h"
#include "format/scene_text.h"

#include <QScrollArea>
#include <QTabBar>
#include <QTest>

#include <csignal>

namespace raystack::test {
namespace {

using namespace gui;

class WholeJob : public Workshop {
protected:
    /// Scrolls to the field, clicks it, and types.
    void enter(const QString& field, std::string_view text) {
        QApplication::processEvents();
        auto& widget = find<QWidget>(field);
        for (QWidget* above = &widget; above != nullptr; above = above->parentWidget())
            if (auto* area = qobject_cast<QScrollArea*>(above)) area->ensureWidgetVisible(&widget);
        click(widget, widget.rect().center());
        press_keys(std::string(text) + "\n");
    }

    void show_properties(int page) {
        auto& tabs = find<QTabBar>("property_tabs");
        click(tabs, tabs.tabRect(page).center());
    }

    void start_from_nothing() {
        press(Qt::Key_N, Qt::ControlModifier);
        wait_until([&] { return document().scene() != nullptr; });
        press_keys("ax");
        ASSERT_TRUE(scene().nodes.empty());
        press(Qt::Key_8, Qt::AltModifier);
        enter("settings.width", "48");
        enter("settings.height", "32");
        enter("settings.spp", "4");
        press(Qt::Key_7, Qt::AltModifier);
    }

    void add_at_origin(const QString& kind) {
        choose("add." + kind);
        press(Qt::Key_G, Qt::AltModifier);
    }

    /// A green ball on a floor, under an area light, seen from the front with the ball in the middle.
    void build() {
        start_from_nothing();
        add_at_origin("plane");
        press_keys("s5\n");
        add_at_origin("area_light");
        press_keys("gy3\ngz3\nrx45\n");
        add_at_origin("sphere");
        press_keys("gy1\n");
        press(Qt::Key_F2);
        press_keys("pea\n");
        show_properties(1);
        enter("material.base_color.r", "0");
        enter("material.base_color.g", "0,5");
        enter("material.base_color.b", "0");
        enter("material.specular", "0");
        press_keys("1f");
        press(Qt::Key_0, Qt::ControlModifier | Qt::AltModifier);
    }

    std::string bytes() { return format_scene(scene(), folder / "pea.rscene"); }
};

TEST_F(WholeJob, BuildsASceneThatReopensToTheSameFilm) {
    build();
    wait_for_render();
    EXPECT_EQ(notices(), "");
    EXPECT_EQ(node("sphere").name, "pea");
    EXPECT_EQ(item_with(scene().materials, "sphere").base_color, (Color{0, 0.5F, 0}));
    const std::shared_ptr<const Image> film = frame().image;
    const Color middle = film->at(24, 16);
    EXPECT_GT(middle.y, 0.05F);
    EXPECT_EQ(middle.x + middle.z, 0);

    const std::string built = bytes();
    choose_file(Qt::Key_S, folder / "pea.rscene");
    wait_until([&] { return !document().modified(); });
    press(Qt::Key_N, Qt::ControlModifier);
    wait_until([&] { return document().path().empty(); });
    choose_file(Qt::Key_O, folder / "pea.rscene");
    wait_for_render();
    EXPECT_EQ(bytes(), built);
    EXPECT_NE(frame().image, film);
    EXPECT_EQ(frame().image->pixels, film->pixels);
}

TEST_F(WholeJob, LosesNothingWhenTheWorkerIsKilledMidRender) {
    build();
    wait_for_render();
    const std::shared_ptr<const Image> film = frame().image;
    press(Qt::Key_8, Qt::AltModifier);
    enter("settings.spp", "9000000");
    wait_until([&] { return session.render().can_capture(); });
    const std::string before = bytes();

    const qint64 worker = session.render().worker_id();
    ASSERT_EQ(session.render().state(), RenderState::Running);
    ASSERT_EQ(kill(static_cast<pid_t>(worker), SIGKILL), 0);
    wait_until([&] { return session.render().worker_id() != worker && session.render().can_capture(); });
    EXPECT_EQ(bytes(), before);
    EXPECT_EQ(selected(), std::vector<Id>{"sphere"});

    press(Qt::Key_Z, Qt::ControlModifier);
    wait_for_render();
    wait_for_sight();
    EXPECT_EQ(frame().image->pixels, film->pixels);
}

} // namespace
} // namespace raystack::test
