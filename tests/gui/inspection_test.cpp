// From a click to the four docks, and the selection that they share.
#include "gui/driver.h"

#include "panels/ray_table.h"
#include "panels/ray_text.h"
#include "panels/ray_tree_panel.h"
#include "panels/stack_panel.h"
#include "panels/stack_view.h"
#include "panels/throughput_panel.h"
#include "panels/values_panel.h"
#include "style/theme.h"
#include "window/dock.h"

#include <QAction>
#include <QApplication>
#include <QLabel>
#include <QSpinBox>
#include <QTextDocument>
#include <QToolButton>
#include <QTreeView>

#include <algorithm>
#include <bit>

namespace raystack::test {
namespace {

using namespace gui;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::MatchesRegex;

class Docks : public Driver {
protected:
    QTreeView& rays() { return find<QTreeView>({}, &find<RayTreePanel>()); }
    QTreeView& values() { return find<QTreeView>({}, &find<ValuesPanel>()); }
    StackView& stack() { return find<StackView>(); }
    ThroughputPanel& plot() { return find<ThroughputPanel>(); }

    std::string cell(int row, int column) {
        return rays().model()->index(row, column).data().toString().toStdString();
    }

    /// The first row of that name.
    QModelIndex value(const QString& name, int column) {
        const QAbstractItemModel& model = *values().model();
        const QModelIndexList found =
            model.match(model.index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchExactly);
        if (found.isEmpty()) throw std::runtime_error("no value is called " + name.toStdString());
        return found.first().siblingAtColumn(column);
    }
    QString value_text(const QString& name, int column) { return value(name, column).data().toString(); }

    void expect_selected_everywhere(int id) {
        const TracedRay& ray = inspection().tree().rays.at(id);
        EXPECT_EQ(inspection().ray(), &ray);
        EXPECT_EQ(cell(rays().currentIndex().row(), RayTable::Ray), title_of(ray).toStdString());
        EXPECT_EQ(values().currentIndex().data().toString().toStdString(), "ray.origin");
        EXPECT_EQ(plot().marked_bounce(), ray.depth);
        EXPECT_EQ(inspection().step(), ray.step);
        if (inspection().tree().stack_capacity) return;
        EXPECT_EQ(stack().rows(), chain_rows(inspection().tree(), id));
    }

    void choose_sample(int index) {
        auto& field = find<QSpinBox>("sample");
        click(field, field.rect().center());
        press(Qt::Key_A, Qt::ControlModifier);
        type(QString::number(index));
        press(Qt::Key_Return);
    }
};

SceneAdjustment whitted(int slot_count) {
    return [slot_count](Scene& scene) {
        scene.settings.integrator = Integrator::Whitted;
        scene.settings.stack = slot_count;
    };
}

auto in_state(SlotState state) {
    return Field(&StackRow::state, state);
}

TEST_F(Docks, SayWhatToDoBeforeAnythingIsPicked) {
    render();
    for (const Panel* panel : std::initializer_list<Panel*>{&find<RayTreePanel>(), &find<ValuesPanel>(),
                                                            &find<StackPanel>(), &plot()})
        EXPECT_THAT(label("placeholder", panel), HasSubstr("Click a pixel"));
}

TEST_F(Docks, AllShowTheRaysOfAClickedPixel) {
    render();
    pick(on_wall);
    const Color shown = frame().image->at(on_wall.x, on_wall.y);
    EXPECT_EQ(label("pixel"), "Pixel 5, 4");
    EXPECT_EQ(label("pixel_value"), to_text(Float3{shown.x, shown.y, shown.z}));
    EXPECT_EQ(label("badge"), "✓ verified");
    EXPECT_EQ(find<QLabel>("badge").palette().windowText().color(), colors::good); // the style sheet parsed
    EXPECT_EQ(label("trouble"), "");
    EXPECT_THAT(label("thread"), MatchesRegex(R"(block \(.*\)  thread \(5, 4\)  warp [0-9]+  lane [0-9]+)"));
    for (const Panel* panel : window.findChildren<Panel*>())
        EXPECT_THAT(label("placeholder", panel), testing::Not(HasSubstr("Click a pixel")));

    EXPECT_EQ(rays().model()->rowCount(), std::ssize(inspection().tree().rays));
    EXPECT_EQ(cell(0, RayTable::Ray), "#0 camera");
    EXPECT_EQ(cell(0, RayTable::Object), "wall");
    click_row(rays(), 0);
    EXPECT_EQ(stack().rows().front(), (StackRow{SlotState::Current, 0, 1}));
    EXPECT_GE(plot().path().size(), 2U);

    const float t = *inspection().ray()->t;
    EXPECT_EQ(value_text("t", ValuesPanel::Decimal).toFloat(), t);
    EXPECT_EQ(value_text("t", ValuesPanel::Bits).toUInt(nullptr, 16), std::bit_cast<unsigned>(t));
    EXPECT_THAT(value_text("t", ValuesPanel::Source).toStdString(), MatchesRegex(R"(path\.cu:[0-9]+)"));
    EXPECT_EQ(value_text("base_color", ValuesPanel::Decimal).toStdString(), "(0.8, 0.4, 0.2)");
    EXPECT_TRUE(value("base_color", ValuesPanel::Decimal).data(Qt::DecorationRole).isValid());
    EXPECT_FALSE(value("ray.direction", ValuesPanel::Decimal).data(Qt::DecorationRole).isValid());
    EXPECT_EQ(value_text("normal", ValuesPanel::Bits).toStdString(), "length 1");
    click_row(values(), value("base_color", 0).row());
    EXPECT_EQ(inspection().site()->name, "base_color");
    EXPECT_THAT(label("value_detail"), HasSubstr("0x3f4ccccd"));

    click(find<QWidget>("value_search"), {8, 8});
    type("U_PIX");
    EXPECT_EQ(values().model()->rowCount(), 2); // with its heading
}

TEST_F(Docks, ShareOneSelection) {
    render();
    pick(on_ball);
    const std::vector<int> path = plot().path();
    ASSERT_GE(path.size(), 3U);

    click_row(rays(), 0);
    expect_selected_everywhere(path[0]);
    press(Qt::Key_Down);
    expect_selected_everywhere(path[1]);
    click(stack(), stack().rect_of(2).center());
    expect_selected_everywhere(path[2]);
    reveal_dock_of(plot());
    QApplication::processEvents();
    QApplication::processEvents();
    click(*plot().plot(), plot().position_of(2));
    expect_selected_everywhere(path[1]);
}

TEST_F(Docks, StartOnTheSampleWithTheMostRays) {
    render([](Scene& scene) { scene.settings.spp = 32; });
    pick(on_wall);
    const std::size_t first_shown = inspection().tree().rays.size();
    choose_sample(0);
    auto& next = find<QToolButton>("next_sample");
    std::size_t most = 0;
    for (int sample = 0; sample < 32; ++sample, click(next, next.rect().center())) {
        ASSERT_EQ(inspection().track()->sample, sample);
        most = std::max<std::size_t>(most, rays().model()->rowCount());
    }
    EXPECT_EQ(first_shown, most);
}

TEST_F(Docks, FetchTheRaysOfADistantSample) {
    render([](Scene& scene) { scene.settings.spp = 600; });
    pick(on_ball);
    EXPECT_EQ(std::ranges::count_if(inspection().capture()->tracks, has_detail), 256);
    choose_sample(599);
    wait_for_capture();
    EXPECT_EQ(inspection().track()->sample, 599);
    EXPECT_EQ(cell(0, RayTable::Ray), "#0 camera");
    EXPECT_EQ(std::ranges::count_if(inspection().capture()->tracks, has_detail), 600 - 512);
}

TEST_F(Docks, KeepTheSelectionWhenThePixelIsCapturedAgain) {
    render();
    pick(on_ball);
    const int sample = (inspection().track_index() + 1) % 4;
    choose_sample(sample);
    click_row(rays(), 1);
    const SharedCapture before = inspection().analysed();

    press(Qt::Key_F12);
    wait_until([&] { return inspection().analysed() != before; });
    EXPECT_EQ(inspection().track()->sample, sample);
    expect_selected_everywhere(1);
}

TEST_F(Docks, ShowTheWhittedStackAgainstItsCapacity) {
    render([](Scene& scene) { scene.settings.stack = 4; });
    pick(on_ball);
    EXPECT_EQ(label("stack_heading"), "Chain of bounces");
    press(Qt::Key_2, Qt::ControlModifier);
    wait_for_render();
    wait_for_capture();

    click_row(rays(), 1);
    EXPECT_THAT(label("stack_heading"), HasSubstr("#1 refract"));
    EXPECT_EQ(label("stack_usage"), "1 of 4 slots");
    while (stack().rows()[2].state == SlotState::Coming) press(Qt::Key_F10);
    EXPECT_EQ(label("stack_usage"), "3 of 4 slots");
    ASSERT_THAT(stack().rows(), ElementsAre(in_state(SlotState::Waiting), in_state(SlotState::Pushed),
                                            in_state(SlotState::Pushed), in_state(SlotState::Empty)));
    click(stack(), stack().rect_of(3).center());
    EXPECT_EQ(inspection().ray()->id, 1);

    click(stack(), stack().rect_of(0).center());
    EXPECT_EQ(inspection().ray()->kind, RayKind::Reflect);
    EXPECT_EQ(inspection().ray()->parent, 0);
    expect_selected_everywhere(inspection().ray()->id);
}

TEST_F(Docks, OpenOnAnOverflow) {
    render(whitted(2));
    EXPECT_EQ(label("flagged"), std::to_string(frame().flagged) + " pixels flagged");
    pick(on_ball);
    EXPECT_THAT(label("trouble"), HasSubstr("stack_overflow"));
    EXPECT_EQ(cell(rays().currentIndex().row(), RayTable::End), "overflow");
    EXPECT_EQ(label("stack_usage"), "2 of 2 slots");
    EXPECT_THAT(stack().rows(), ElementsAre(in_state(SlotState::Waiting), in_state(SlotState::Pushed),
                                            in_state(SlotState::Dropped)));
}

TEST_F(Docks, StayOnTheRayWhoseFindingAnEditRemoves) {
    render(whitted(2));
    pick(on_ball);
    const Site site = *inspection().site();
    session.pick(on_ball, {2, site});
    wait_until([&] { return inspection().track_index() == 2; });
    const TracedRay before = *inspection().ray();
    ASSERT_GT(before.id, 0);

    session.document().edit("Stack", whitted(16));
    wait_until(
        [&] { return inspection().tree().stack_capacity == 16 && inspection().samples().size() == 4; });
    EXPECT_EQ(inspection().track()->sample, 2);
    EXPECT_EQ(inspection().ray()->id, before.id);
    EXPECT_EQ(inspection().site()->line, site.line);
}

TEST_F(Docks, NeverTakeANameForMarkup) {
    render(whitted(16));
    pick(on_ball);
    click_row(rays(), 0);
    EXPECT_EQ(cell(0, RayTable::Object), "<b>ball</b>");
    for (const QString& tooltip : {rays().currentIndex().data(Qt::ToolTipRole).toString(),
                                   value("object", 0).data(Qt::ToolTipRole).toString()}) {
        QTextDocument shown;
        shown.setHtml(tooltip);
        EXPECT_THAT(shown.toPlainText().toStdString(), HasSubstr("<b>ball</b>"));
    }
    for (const QLabel* any : window.findChildren<QLabel*>()) EXPECT_EQ(any->textFormat(), Qt::PlainText);
}

TEST_F(Docks, AreHiddenAndShownFromTheViewMenu) {
    press(Qt::Key_2, Qt::AltModifier);
    EXPECT_FALSE(find<ValuesPanel>().isVisible());
    EXPECT_FALSE(find<QAction>("view.values").isChecked());
    press(Qt::Key_2, Qt::AltModifier);
    EXPECT_TRUE(find<ValuesPanel>().isVisible());
}

TEST(TreeRows, KeepADeepPathInOneLane) {
    RayTree tree{{{0}}};
    for (int bounce = 0; bounce < 200; bounce += 2) {
        tree.rays.push_back({.id = bounce + 1, .parent = bounce, .kind = RayKind::Shadow});
        tree.rays.push_back({.id = bounce + 2, .parent = bounce, .kind = RayKind::Diffuse});
    }
    const std::vector<TreeRow> rows = tree_rows(tree);
    ASSERT_EQ(rows.size(), tree.rays.size());
    for (const TracedRay& ray : tree.rays) {
        EXPECT_EQ(rows[ray.id].ray, ray.id);
        EXPECT_EQ(rows[ray.id].lane, ray.kind == RayKind::Shadow ? 1 : 0);
    }
}

TEST(StackRows, FoldTheEmptySlotsOfAHugeStack) {
    const std::vector<StackRow> rows = stack_rows({}, 1'000'000, 0);
    ASSERT_EQ(std::ssize(rows), most_drawn_slots + 1);
    EXPECT_EQ(rows.back().count, 1'000'000 - most_drawn_slots);
}

} // namespace
} // namespace raystack::test
