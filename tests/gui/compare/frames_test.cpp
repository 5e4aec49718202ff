#include "gui/workshop.h"

#include "compare/frame_comparison.h"
#include "format/kernel_file.h"
#include "panels/row_view.h"
#include "scene/kernel_choice.h"

#include <QAbstractButton>
#include <QAction>

namespace raystack::test {
namespace {

using State = gui::FrameComparison::State;
using testing::HasSubstr;

class ComparingFrames : public Workshop {
protected:
    ComparingFrames() { window.workspaces().enter(gui::Workspace::Inspecting); }

    /// With a fault on the ball.
    void render_planted(const KernelValues& values, int samples) {
        render([&](Scene& scene) {
            use_kernel(scene, source_path("tests/cli/fixtures/compared.cu"));
            scene.kernel.asset = read_kernel_files(scene.kernel.file).sources;
            scene.kernel.allowed = true;
            scene.kernel.values = values;
            scene.settings.spp = samples;
            std::erase_if(scene.nodes, [](const Node& node) { return node.light.has_value(); });
        });
    }

    State state() { return find<gui::FrameComparison>().state(); }
    void compare_with(const QString& what) {
        choose("compare.frame." + what);
        wait_until([&] { return state() != State::Running; });
    }
    void wait_for_map() {
        wait_until([&] { return find<gui::Layers>().painted().has_value(); });
    }
    void push(const QString& name) {
        click(find<QAbstractButton>(name), {8, find<QAbstractButton>(name).height() / 2});
    }
    std::string cell(const QString& list, int column) {
        return find<gui::RowView>(list).model()->index(0, column).data().toString().toStdString();
    }
    QColor colour_at(Pixel pixel) { return view().grab().toImage().pixelColor(position_of(pixel)); }
};

TEST_F(ComparingFrames, AClickOnTheMapOfTwoBuildsGivesTheCause) {
    render_planted({{"fragile_object", std::int64_t{1}}}, 4);
    EXPECT_FALSE(find<QAction>("compare.frame.strict").isEnabled());
    compare_with("fused");
    wait_for_map();
    EXPECT_THAT(label("differences.sides"), HasSubstr("B is compared.cu (fused, optimised) on cpu"));
    EXPECT_EQ(cell("differences.causes", 1), "above flips");
    EXPECT_EQ(cell("differences.causes", 2), "compared.cu:19");
    EXPECT_EQ(find<gui::Layers>().text_at(on_ball), "changes by 75%");

    pick(on_ball);
    wait_until([&] { return !label("compare_cause").empty(); });
    EXPECT_THAT(label("compare_cause"), HasSubstr("above flips at compared.cu:19; A false, B true"));
    EXPECT_THAT(label("compare_cause"), HasSubstr("height at compared.cu:17"));
    EXPECT_EQ(label("compare_verdict"), "Pixel 24, 16 changes by 75%");

    click_row(find<gui::RowView>("differences.causes"), 0);
    wait_for_capture();
    EXPECT_EQ(inspection().site()->name, "above");
}

TEST_F(ComparingFrames, ABiasIsPlacedAndAnEditOutdatesIt) {
    render_planted({{"dim_object", std::int64_t{1}}, {"dim_factor", 0.5F}}, 64);
    compare_with("path");
    wait_for_map();
    EXPECT_THAT(label("differences.verdict"), testing::StartsWith("Biased in"));
    EXPECT_EQ(cell("differences.regions", 3), "<b>ball</b>");
    EXPECT_GT(colour_at(on_ball).blue(), 2 * colour_at(on_ball).red());
    EXPECT_EQ(colour_at(on_wall).blue(), colour_at(on_wall).red());
    click_row(find<gui::RowView>("differences.regions"), 0);
    wait_for_capture();
    EXPECT_EQ(inspection().tree().rays.front().object, "<b>ball</b>");

    document().edit("Mend", [](Scene& scene) { scene.kernel.values.clear(); });
    wait_for_render();
    EXPECT_THAT(label("differences.verdict"), testing::StartsWith("Out of date"));
    EXPECT_FALSE(find<gui::Layers>().is_open());
    push("differences.again");
    wait_until([&] { return state() == State::Done; });
    EXPECT_EQ(label("differences.verdict"), "No bias found");
    EXPECT_THAT(label("differences.detail"), HasSubstr("would go unseen"));
}

TEST_F(ComparingFrames, CanBeCancelledAndLeavesTheWorkerFree) {
    start([](Scene& scene) {
        scene.settings.width = 960;
        scene.settings.height = 640;
    });
    choose("compare.frame.path");
    wait_until([&] { return find<gui::FrameComparison>().progress() > 0; });
    pick({480, 320});
    EXPECT_EQ(state(), State::Running);
    push("differences.close");
    EXPECT_EQ(state(), State::Idle);
    wait_for_render();

    choose("compare.frame.path");
    document().edit("Deepen", [](Scene& scene) { ++scene.settings.depth; });
    wait_until([&] { return state() != State::Running; });
    EXPECT_THAT(label("differences.verdict"), HasSubstr("was dropped"));
}

TEST_F(ComparingFrames, TheOtherDeviceAgreesOrIsMissed) {
    render();
    const qint64 worker = session.render().worker_id();
    compare_with("device");
    EXPECT_THAT(label("differences.verdict"),
                testing::AnyOf("No change in 1536 pixels", HasSubstr("They cannot be compared")));
    pick(on_ball);
    EXPECT_EQ(session.render().worker_id(), worker);
}

} // namespace
} // namespace raystack::test
