#include "edit/nodes.h"
#include "gui/panels/panel_driver.h"
#include "outliner/outliner_panel.h"
#include "outliner/outliner_view.h"

#include <QMenu>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTest>

namespace raystack::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class OutlinerRows : public PanelDriver {
protected:
    OutlinerRows() {
        show(panel, 200);
        open(small_scene());
    }

    static Scene many_nodes(int count, bool nested) {
        Scene big{.settings = small_scene().settings};
        for (int i = 0; i < count; ++i)
            big.nodes.push_back(
                {.id = std::to_string(i), .parent = nested && i > 0 ? std::to_string(i - 1) : ""});
        return big;
    }

    /// Each with a space for every ancestor.
    std::vector<std::string> rows() {
        std::vector<std::string> names(model.rowCount());
        for (int row = 0; row < model.rowCount(); ++row)
            names[row] =
                std::string(model.row_at(row).depth, ' ') + model.index(row).data().toString().toStdString();
        return names;
    }

    QPoint at(const Id& id, QRect gui::RowParts::* part = &gui::RowParts::name) {
        return view.viewport()->mapTo(&window, (view.parts_of(model.row_of(id)).*part).center());
    }

    QPoint bottom() { return view.viewport()->mapTo(&window, QPoint(100, view.viewport()->height() - 5)); }
    const Id& top_node() { return model.node_at(view.rowAt(0)).id; }
    const std::vector<Id>& selected() { return document().selection().ids(); }

    void drag(QPoint from, QPoint to) {
        mouse_down(from);
        mouse_move(to);
        window.repaint();
        mouse_up(to);
    }

    gui::OutlinerPanel* panel = new gui::OutlinerPanel(session);
    gui::OutlinerView& view = *panel->findChild<gui::OutlinerView*>();
    gui::OutlinerModel& model = *panel->findChild<gui::OutlinerModel*>();
};

TEST_F(OutlinerRows, ClicksSelect) {
    click(at("floor"));
    click(at("eye"), Qt::ControlModifier);
    EXPECT_THAT(selected(), ElementsAre("floor", "eye"));
    click(at("eye"), Qt::ControlModifier);
    click(at("lamp"), Qt::ShiftModifier);
    EXPECT_THAT(selected(), ElementsAre("floor", "table", "lamp"));
    click(at("table"));
    EXPECT_THAT(selected(), ElementsAre("table"));
    click(bottom());
    EXPECT_THAT(selected(), ElementsAre());
}

TEST_F(OutlinerRows, ArrowsMoveAndLettersAreTheWindows) {
    click(at("table"));
    press(Qt::Key_Right);
    press(Qt::Key_Down);
    EXPECT_THAT(selected(), ElementsAre("ball"));
    press(Qt::Key_Left);
    press(Qt::Key_Left);
    EXPECT_THAT(rows(), ElementsAre("floor", "table", "lamp", "eye"));
    type("g");
    EXPECT_EQ(shortcuts, 1);
}

TEST_F(OutlinerRows, ASelectionFromElsewhereIsRevealedAtAnyDepth) {
    open(many_nodes(50'000, true));
    EXPECT_EQ(model.rowCount(), 1);
    select({"49999"});
    EXPECT_TRUE(view.viewport()->rect().contains(view.parts_of(49'999).name));
    EXPECT_GT(view.parts_of(49'999).name.width(), 80);
}

TEST_F(OutlinerRows, TheEyeHidesWithoutSelecting) {
    click(at("table", &gui::RowParts::arrow));
    click(at("table", &gui::RowParts::eye));
    EXPECT_EQ(last_step(), "Hide table");
    EXPECT_TRUE(model.is_hidden(model.row_of("ball")));
    EXPECT_THAT(selected(), ElementsAre());
    undo();
    EXPECT_FALSE(model.is_hidden(model.row_of("ball")));
}

TEST_F(OutlinerRows, Renames) {
    QTest::mouseDClick(window.windowHandle(), Qt::LeftButton, {}, at("floor"));
    type("<b>ground");
    press(Qt::Key_Return);
    EXPECT_EQ(rows()[0], "<b>ground");

    select({"ball"});
    panel->rename_active();
    type("egg");
    press(Qt::Key_Escape);
    EXPECT_EQ(node("ball").name, "");
    panel->rename_active();
    type("egg");
    click(at("eye"));
    EXPECT_EQ(node("ball").name, "egg");
    undo();
    EXPECT_EQ(steps(), 1);
    EXPECT_EQ(shortcuts, 0);
}

TEST_F(OutlinerRows, ASearchKeepsMatchesWithTheirAncestors) {
    panel->focus_search();
    type("BAL");
    EXPECT_THAT(rows(), ElementsAre("table", " ball"));
    press(Qt::Key_Return);
    EXPECT_THAT(selected(), ElementsAre("ball"));

    panel->rename_active();
    type("egg");
    press(Qt::Key_Return);
    EXPECT_THAT(rows(), ElementsAre());
    panel->focus_search();
    press(Qt::Key_Escape);
    EXPECT_THAT(rows(), ElementsAre("floor", "table", " egg", "lamp", "eye"));
    EXPECT_EQ(shortcuts, 0);
}

TEST_F(OutlinerRows, ADragReparentsAndMovesNothing) {
    select({"lamp", "eye"});
    drag(at("eye"), at("table"));
    EXPECT_THAT(rows(), ElementsAre("floor", "table", " ball", " lamp", " eye"));
    EXPECT_EQ(node("eye").transform.translation, (Vec3{0, -1, 5}));
    EXPECT_EQ(last_step(), "Parent of 2 nodes");
    drag(at("ball"), bottom());
    EXPECT_EQ(node("ball").parent, "");
    EXPECT_EQ(node("ball").transform.translation, (Vec3{0, 1, 0}));
}

TEST_F(OutlinerRows, ACycleIsRefusedAndEscCancels) {
    select({"ball"});
    drag(at("table"), at("ball"));
    EXPECT_THAT(warnings, HasSubstr("cannot be the parent"));
    mouse_down(at("eye"));
    mouse_move(at("floor"));
    press(Qt::Key_Escape);
    mouse_up(at("floor"));
    EXPECT_EQ(steps() + shortcuts, 0);
}

TEST_F(OutlinerRows, FoldsAndScrollSurviveEditsAndUndo) {
    Scene big = many_nodes(100, false);
    big.nodes[51].parent = "50";
    open(big);
    view.verticalScrollBar()->setValue(48 * gui::RowParts::height);
    click(at("50", &gui::RowParts::arrow));
    document().edit("Delete", [](Scene& changed) { remove_nodes(changed, std::vector<Id>{"3", "50"}); });
    EXPECT_EQ(top_node(), "48");
    undo();
    EXPECT_EQ(top_node(), "48");
    EXPECT_EQ(rows()[51], " 51");
}

TEST_F(OutlinerRows, AMoveChangesNoRow) {
    const QSignalSpy resets(&model, &QAbstractItemModel::modelReset);
    const QSignalSpy changes(&model, &QAbstractItemModel::dataChanged);
    document().edit("Move", [](Scene& changed) { changed.nodes[0].transform.translation.x = 1; });
    EXPECT_EQ(resets.size() + changes.size(), 0);
}

TEST_F(OutlinerRows, MarkTypesAndMissingFiles) {
    EXPECT_EQ(model.marks().icon_of(node("lamp")), "light-spot");
    EXPECT_EQ(model.marks().icon_of(node("ball")), "sphere");
    document().edit("Texture",
                    [](Scene& changed) { changed.textures = {{.id = "wood", .file = "/gone.png"}}; });
    document().edit("Use it", [](Scene& changed) { changed.materials[0].normal_texture = "wood"; });
    EXPECT_THAT(model.index(0).data(Qt::ToolTipRole).toString().toStdString(),
                HasSubstr("Missing: /gone.png"));
    EXPECT_EQ(model.marks().missing_file_of(node("ball")), "");
}

TEST_F(OutlinerRows, ARightClickSelectsAndThenShowsTheMenu) {
    QMenu menu;
    menu.addAction("Delete");
    panel->set_context_menu(&menu);
    right_click(at("lamp"));
    EXPECT_THAT(selected(), ElementsAre("lamp"));
    EXPECT_TRUE(menu.isVisible());
}

} // namespace
} // namespace raystack::test
