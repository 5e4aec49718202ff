// Stepping, and the panels that explain a pixel.
#include "gui/driver.h"

#include "look/chart.h"
#include "look/compare_panel.h"
#include "look/lobe_panel.h"
#include "look/samples_panel.h"
#include "look/source_view.h"
#include "look/value_history_panel.h"
#include "look/why_panel.h"
#include "views/observer_view.h"
#include "window/dock.h"

#include <QComboBox>
#include <QHeaderView>
#include <QTest>

#include <numbers>

namespace raystack::test {
namespace {

using namespace gui;

class Looking : public Driver {
protected:
    template <class Shown>
    Shown& reveal() {
        reveal_dock_of(find<Shown>());
        wait_until([&] { return find<Shown>().in_sight(); });
        return find<Shown>();
    }

    int rows_of(const QString& id) { return find<RowView>(id).model()->rowCount(); }
    QString text_at(const QString& id, int row, int column) {
        return find<RowView>(id).model()->index(row, column).data().toString();
    }

    void run_to(const QString& condition) {
        press(Qt::Key_F5, Qt::ControlModifier);
        type(condition);
        press(Qt::Key_Return);
    }
};

TEST_F(Looking, StepsThroughValuesBouncesAndLines) {
    render();
    pick(on_wall);
    inspection().select_ray(0);
    const std::size_t start = inspection().step();
    press(Qt::Key_F10);
    EXPECT_EQ(inspection().site()->name, "object");
    auto& source = find<SourceView>();
    EXPECT_TRUE(source.text_of(source.current_line()).contains("context.intersect"));
    EXPECT_TRUE(source.notes().at(source.current_line()).values.startsWith("object = wall"));
    press(Qt::Key_F10, Qt::ShiftModifier);
    EXPECT_EQ(inspection().step(), start);
    press(Qt::Key_F11);
    EXPECT_EQ(inspection().ray()->parent, 0);
    press(Qt::Key_F11, Qt::ShiftModifier);
    EXPECT_EQ(inspection().step(), start);
    click(*source.viewport(), source.rect_of(source.current_line() + 1).center());
    EXPECT_EQ(inspection().site()->name, "throughput");
}

TEST_F(Looking, RunsToAConditionInASampleThatIsNotLoaded) {
    render([](Scene& scene) { scene.settings.spp = 300; });
    pick(on_wall);
    run_to("pdf <");
    EXPECT_THAT(label("step_remark"), testing::HasSubstr("column 6"));
    run_to("sample == 299 && roughness >= 0");
    wait_until([&] { return inspection().track_index() == 299; });
    EXPECT_EQ(inspection().site()->name, "roughness");
}

TEST_F(Looking, OpensASampleFromThePlotAndFiltersThemAll) {
    render([](Scene& scene) { scene.settings.spp = 300; });
    pick(on_wall);
    auto& chart = find<Chart>({}, &reveal<SamplesPanel>());
    wait_until([&] { return rows_of("samples") == 300; });
    QHeaderView& header = *find<RowView>("samples").header();
    for (int turn = 0; turn < 2; ++turn)
        click(*header.viewport(),
              {header.sectionViewportPosition(SamplesPanel::Luminance) + 20 + 20 * turn, 8});
    EXPECT_GE(text_at("samples", 0, SamplesPanel::Luminance).toDouble(),
              text_at("samples", 299, SamplesPanel::Luminance).toDouble());
    const int brightest = text_at("samples", 0, SamplesPanel::Number).toInt();
    click(*chart.plot(), chart.position_of(brightest));
    EXPECT_NEAR(inspection().track_index(), brightest, 1);
    QTest::keyClicks(&find<QComboBox>("sample_facet"), "D");
    wait_until([&] { return label("sample_count") == "300 pass"; });
}

TEST_F(Looking, SplitsTheColourAndFollowsAValue) {
    render();
    pick(on_wall);
    reveal<WhyPanel>();
    wait_until([&] { return rows_of("why") > 3; });
    double percent = 0;
    for (int row = 0; row < rows_of("why"); ++row)
        percent += text_at("why", row, WhyPanel::Portion).remove('%').toDouble();
    EXPECT_NEAR(percent, 300, 1);

    reveal<ValueHistoryPanel>();
    wait_until([&] { return rows_of("value_history") == std::ssize(inspection().tree().rays); });
    click_row(find<RowView>("value_history"), 1);
    EXPECT_EQ(inspection().ray()->id, 1);
}

TEST_F(Looking, PlotsALambertianLobeAsACosine) {
    render([](Scene& scene) {
        for (Material& material : scene.materials) material.specular = 0;
    });
    pick(on_wall);
    inspection().select_ray(0);
    auto& plot = find<LobeView>({}, &reveal<LobePanel>());
    const Lobe lobe = plot.lobe();
    ASSERT_FALSE(lobe.spokes.empty());
    for (int index = 0; index < Lobe::angles; ++index)
        EXPECT_NEAR(lobe.pdf[index], std::max(std::cos(Lobe::angle_at(index)), 0.0) / std::numbers::pi, 1e-5);
    click(plot, plot.position_of(lobe.spokes.back().angle, 0.9).toPoint());
    EXPECT_EQ(inspection().ray()->id, lobe.spokes.back().ray);
}

TEST_F(Looking, SelectsAndFramesARayInThe3dView) {
    render();
    pick(on_ball);
    press(Qt::Key_F, Qt::ShiftModifier);
    auto& space = find<ObserverView>();
    wait_until([&] { return space.isVisible(); });
    wait_until([&] { return space.is_current(); });
    const ObserverRays::Segment segment = space.rays().segments().front();
    inspection().select_ray(1);
    click(space, space.projector().project((segment.from + segment.to) / 2.0)->toPoint());
    EXPECT_EQ(inspection().ray()->id, 0);
    press(Qt::Key_F);
    EXPECT_NEAR(space.observer().pivot().z, (segment.from.z + segment.to.z) / 2, 1e-4);
}

TEST_F(Looking, ComparesTwoPixels) {
    render();
    pick(on_wall);
    press(Qt::Key_F6);
    pick(on_ball);
    wait_until([&] { return !label("first_value").empty(); });
    EXPECT_THAT(label("first_value"), testing::HasSubstr("u_pixel"));
    click_row(find<RowView>("compare"), 3);
    EXPECT_EQ(inspection().site()->name, "object");
}

TEST_F(Looking, LandsOnASiteInADistantSample) {
    render([](Scene& scene) { scene.settings.spp = 300; });
    pick(on_wall);
    const Site first = inspection().tree().rays.front().values.front().site;
    session.pick(on_ball, {280, first});
    wait_for_capture();
    EXPECT_EQ(inspection().track()->sample, 280);
    EXPECT_EQ(*inspection().site(), first);
}

} // namespace
} // namespace raystack::test
