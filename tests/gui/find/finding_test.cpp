#include "gui/workshop.h"

#include "find/lane_grid.h"
#include "find/layers.h"
#include "image/image_file.h"
#include "panels/row_view.h"
#include "window/dock.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>
#include <QSpinBox>
#include <QTest>
#include <QToolButton>

namespace raystack::test {

namespace {

using testing::HasSubstr;

class Hunting : public Workshop {
protected:
    Hunting() { window.workspaces().enter(gui::Workspace::Inspecting); }

    gui::RowView& rows(const QString& id) {
        auto& list = find<gui::RowView>(id);
        QWidget* panel = &list;
        while (dynamic_cast<gui::Dock*>(panel->parentWidget()) == nullptr) panel = panel->parentWidget();
        gui::reveal_dock_of(*panel);
        QTest::qWait(1);
        return list;
    }
    void wait_for_rows(const gui::RowView& list) {
        wait_until([&] { return list.isVisible() && list.model()->rowCount() > 0; });
    }
    void wait_for_label(const QString& name, const std::string& part) {
        wait_until([&] { return label(name).find(part) != std::string::npos; });
    }
    static std::string cell(const gui::RowView& list, int row, int column) {
        return list.model()->index(row, column).data().toString().toStdString();
    }
    void push(const QString& name) {
        click(find<QAbstractButton>(name), {8, find<QAbstractButton>(name).height() / 2});
    }

    /// From the sample's start.
    void step_to(const std::string& name) {
        inspection().select_step(0);
        for (std::size_t steps = 0; inspection().site()->name != name; ++steps) {
            if (steps > inspection().track()->events.size()) throw std::runtime_error("no step is " + name);
            press(Qt::Key_F10);
        }
    }

    const Layer& layer() {
        auto& layers = find<gui::Layers>();
        wait_until([&] { return layers.painted() && layers.notice() != "Gathering…"; });
        return *layers.painted()->layer;
    }
    QColor colour_at(Pixel pixel) { return view().grab().toImage().pixelColor(position_of(pixel)); }

    void debug(const QString& mode) {
        session.debug({.target = RAYSTACK_GUI_SUBJECT, .arguments = mode, .folder = folder.path()});
        wait_until(
            [&] { return !session.program().busy() && session.picture() && inspection().stop() != nullptr; });
    }
};

TEST_F(Hunting, ACleanSceneHasNoFindings) {
    render();
    press(Qt::Key_F9);
    wait_for_label("findings.status", "No findings in the whole frame");
}

TEST_F(Hunting, AFlaggedRenderIsScannedAndAClickLandsOnTheStep) {
    render([](Scene& scene) {
        scene.settings.integrator = Integrator::Whitted;
        scene.settings.stack = 1;
    });
    gui::RowView& list = rows("findings");
    wait_for_label("findings.status", "1 finding in the whole frame");
    EXPECT_EQ(cell(list, 0, 0), "stack_overflow");
    const QColor marked = colour_at(on_ball);
    EXPECT_GT(marked.red(), 150);
    choose("find.marks");
    EXPECT_NE(colour_at(on_ball), marked);

    click_row(list, 0);
    wait_for_capture();
    const Event& event = inspection().track()->events[inspection().step()];
    EXPECT_EQ(event.kind, EventKind::Finding);
    EXPECT_EQ(cell(list, 0, 1), "whitted.cu:" + std::to_string(inspection().site()->line));

    document().edit("Mend", [](Scene& scene) { scene.settings.stack = 16; });
    wait_for_render();
    push("findings.scan");
    wait_for_label("findings.status", "No findings in the whole frame");
}

TEST_F(Hunting, AnOutlierOpensOnItsFactorAndClampingCuresIt) {
    session.open(source_path("scenes/box.rscene"), [](Scene& scene) {
        scene.settings.width = 64;
        scene.settings.height = 48;
        scene.settings.spp = 16;
    });
    wait_for_render();
    press(Qt::Key_F9, Qt::ShiftModifier);
    auto& list = find<gui::RowView>("outliers");
    wait_for_rows(list);
    EXPECT_THAT(cell(list, 0, 0), HasSubstr("bright"));
    click_row(list, 0);
    wait_for_capture();
    EXPECT_EQ(std::to_string(*inspection().track()->sample), cell(list, 0, 2));
    EXPECT_THAT(cell(list, 0, 3), testing::StartsWith(inspection().site()->name + " = "));

    push("outliers.clamp");
    EXPECT_GT(scene().settings.clamp, 0);
    push("outliers.regularise");
    EXPECT_GT(scene().settings.regularise, 0);
    document().history().undo();
    document().history().undo();
    EXPECT_EQ(scene().settings.clamp, 0);
}

TEST_F(Hunting, ALayerShowsAValueInEveryPixelAndFollowsEdits) {
    render();
    const QColor rendered = colour_at(on_wall);
    choose("layer.normals");
    EXPECT_EQ(layer().components, 3);
    EXPECT_NEAR(colour_at(on_wall).red(), 128, 1); // the wall faces +Z
    EXPECT_EQ(colour_at(on_wall).blue(), 255);

    choose("layer.object-id");
    EXPECT_EQ(layer().text_at(on_ball), "<b>ball</b>");
    hover(view(), position_of(on_wall));
    EXPECT_THAT(view().readout().toStdString(), HasSubstr("wall"));
    QTest::keyClick(&find<QSpinBox>("layer.bounce"), Qt::Key_Up);
    EXPECT_EQ(layer().text_at(on_ball), "<b>ball</b>") << "its far side";
    EXPECT_NE(layer().text_at(on_wall), "wall");
    QTest::keyClick(&find<QSpinBox>("layer.bounce"), Qt::Key_Down);

    document().edit("Hide", [](Scene& scene) { scene.nodes[1].visible = false; });
    wait_until([&] { return layer().text_at(on_ball) == "wall"; });
    push("layer.close");
    wait_for_render();
    EXPECT_FALSE(find<QSpinBox>("layer.bounce").isVisible());
    EXPECT_NEAR(colour_at(on_wall).red(), rendered.red(), 60);
}

TEST_F(Hunting, TheSelectedValueBecomesALayer) {
    render();
    pick(on_wall);
    step_to("light.radiance");
    const WatchedValue value =
        decode_value(*inspection().capture(), *inspection().track(), inspection().step());
    press(Qt::Key_L, Qt::ControlModifier);
    EXPECT_EQ(layer().text_at(on_wall), to_text(value));

    inspection().select_ray(0);
    press(Qt::Key_L, Qt::ControlModifier);
    EXPECT_EQ(layer().values[on_wall.y * 48 + on_wall.x][0], inspection().ray()->t);
}

TEST_F(Hunting, AReferenceLeadsToItsWorstPixel) {
    render();
    Image image = *frame().image;
    image.pixels[7 * 48 + 30].y += 2;
    image.pixels[20 * 48 + 3].x += 0.5F;
    save_image(folder / "reference.exr", image, 0, ToneMap::None);
    save_image(folder / "small.pfm", {1, 1, {{}}}, 0, ToneMap::None);

    find<gui::Reference>().load(folder / "reference.exr");
    auto& list = find<gui::RowView>("reference");
    wait_for_rows(list);
    EXPECT_THAT(label("reference.status"), HasSubstr("in 2 pixels"));
    EXPECT_FLOAT_EQ(layer().values[7 * 48 + 30][0], 2);
    EXPECT_EQ(cell(list, 1, 0), "3, 20");
    click_row(list, 0);
    wait_for_capture();
    EXPECT_EQ(inspection().capture()->pixel, (Pixel{30, 7}));
    push("reference.shown");
    EXPECT_FALSE(find<gui::Layers>().is_open());

    find<gui::Reference>().load(folder / "small.pfm");
    wait_for_label("reference.status", "small.pfm is 1×1, and the picture 48×32");
    find<gui::Reference>().load(folder.write("notes.png", "no picture"));
    wait_until([&] { return notices().find("notes.png") != std::string::npos; });
}

TEST_F(Hunting, TheWarpShowsEachLaneAndAClickGoesToIt) {
    render();
    pick({17, 13}); // a warp on the ball's rim
    step_to("object");
    gui::RowView& partings = rows("warp.partings");
    wait_for_rows(partings);
    auto& grid = find<gui::LaneGrid>();
    EXPECT_THAT(label("warp.title"), HasSubstr("Lane 9 of warp 3"));
    EXPECT_THAT(grid.describe(0).toStdString(), testing::StartsWith("Lane 0, pixel 16, 12: "));

    const std::optional<int> sample = inspection().track()->sample;
    click(grid, grid.cell(31).center().toPoint());
    wait_for_capture();
    EXPECT_EQ(inspection().capture()->pixel, (Pixel{23, 15}));
    EXPECT_EQ(inspection().track()->sample, sample);

    wait_for_rows(partings);
    click_row(partings, 0);
    EXPECT_THAT(cell(partings, 0, 3), testing::StartsWith(inspection().site()->name + " ("));
}

TEST_F(Hunting, AMissIsExplainedForTheChosenObject) {
    render();
    pick(on_wall);
    inspection().select_ray(0);
    gui::RowView& facts = rows("miss");
    QTest::keyClick(&find<QComboBox>("miss.object"), Qt::Key_Down);
    wait_for_label("miss.verdict", "The ray did hit wall");
    document().selection().set({"ball"});
    wait_for_label("miss.verdict", "from <b>ball</b>");

    const TracedRay& ray = *inspection().ray();
    const double along = 5 * ray.direction[2];
    ASSERT_EQ(cell(facts, 3, 0), "gap");
    EXPECT_NEAR(std::stod(cell(facts, 3, 1)), std::sqrt(25 - along * along) - 1, 1e-4);
}

TEST_F(Hunting, AProgramHasFindingsWarpsAndLayersToo) {
    debug("threads");
    gui::RowView& list = rows("findings");
    wait_for_rows(list);
    EXPECT_THAT(label("findings.status"), HasSubstr("among all the threads"));

    step_to("index");
    wait_for_rows(rows("warp.partings"));
    EXPECT_EQ(find<gui::LaneGrid>().describe(3), "Lane 3: 67");

    press(Qt::Key_L, Qt::ControlModifier);
    EXPECT_EQ(layer().text_at(*session.exhibit().grid()->pixel_of({2, 5})), "133");
}

TEST_F(Hunting, AProgramsLayerLiesOnItsImage) {
    debug("image");
    step_to("shade");
    press(Qt::Key_L, Qt::ControlModifier);
    EXPECT_THAT(layer().values, testing::Each(Float3{0.5F, 0, 0}));
    EXPECT_EQ(layer().values.size(), 32U);
}

} // namespace

} // namespace raystack::test
