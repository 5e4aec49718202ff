// Writing a kernel: saving, errors, parameters, pins, builds and faults.
#include "format/kernel_file.h"
#include "gui/kernel/kernel_desk.h"
#include "screenshots/screenshots.h"
#include "support/file.h"

#include <QListWidget>
#include <QTreeWidget>

namespace raystack::test {
namespace {

using testing::HasSubstr;

using WritingAKernel = KernelDesk;

TEST_F(WritingAKernel, ItRerunsAsItIsSavedAndKeepsItsPictureThroughAnError) {
    render();
    drop({kernel});
    wait_for_shade(0.25F);
    EXPECT_FALSE(session.program().active());
    EXPECT_EQ(label("kernel_name"), kernel.filename());
    EXPECT_FALSE(scene().kernel.asset || scene().kernel.allowed);
    pick(on_ball);
    press(Qt::Key_K);
    const auto change_at_pin = [&] {
        wait_until([&] { return !session.pins().pending(session.pins().pins().at(0)); });
        return find<QTreeWidget>("pins").topLevelItem(0)->text(3).toStdString();
    };
    EXPECT_EQ(change_at_pin(), "no edit yet");

    enter_value("parameter.gain", "2");
    wait_for_shade(0.5F);
    EXPECT_EQ(change_at_pin(), "shade: 0.25 → 0.5");
    save();
    EXPECT_THAT(read_file(folder / "ball.rscene"), HasSubstr(R"("gain": 2)"));
    press(Qt::Key_Z, Qt::ControlModifier);
    wait_for_shade(0.25F);
    change_at_pin();
    EXPECT_EQ(builds, 1);

    const gui::Document::State state = document().state();
    save_tint("oops");
    wait_until([&] { return build().failed(); });
    EXPECT_EQ(shade(), 0.25F);
    EXPECT_THAT(label("halted.text"), HasSubstr("did not compile: tint.h:2: "));
    auto& errors = find<QListWidget>("diagnostics");
    click(*errors.viewport(), errors.visualItemRect(errors.item(0)).center());
    EXPECT_EQ(source().text_of(source().current_line()), "constexpr float tint = oops;");
    EXPECT_TRUE(source().notes().at(2).finding.contains("oops"));
    double_click(*errors.viewport(), errors.visualItemRect(errors.item(0)).center());
    EXPECT_EQ(edited(), "+2\n" + (folder / "tint.h").string() + "\n");
    window.screenshots().background().start({8, 8}, 1, folder / "shot.png");
    wait_until([&] { return !window.screenshots().background().progress(); });
    EXPECT_THAT(notices(), HasSubstr("oops"));

    // The lines move, a watch comes, and the new include is not there yet.
    const std::string watched =
        replaced(flat_kernel, "const float shade", "RS_WATCH(gain);\nconst float shade");
    write_file(kernel, replaced(watched, "tint.h", "later.h"));
    wait_until([&] { return label("halted.text").find("later.h") != std::string::npos; });
    folder.write("later.h", "constexpr float tint = 0.75F;");
    wait_for_shade(0.75F);
    EXPECT_EQ(change_at_pin(), "shade: 0.25 → 0.75");
    EXPECT_EQ(label("halted.text"), "");
    EXPECT_EQ(document().state(), state);

    wait_for_capture();
    EXPECT_EQ(source().text_of(source().current_line()).trimmed(), "RS_WATCH(gain);");
    double_click(*source().viewport(), source().rect_of(source().current_line() - 1).center());
    EXPECT_EQ(edited(), "+5\n" + kernel.string() + "\n");

    std::filesystem::remove(kernel);
    wait_until([&] { return build().failed(); });
    EXPECT_EQ(shade(), 0.75F);
    press(Qt::Key_1, Qt::ControlModifier);
    wait_for_render();
    EXPECT_EQ(label("halted.text"), "");
}

TEST_F(WritingAKernel, AFaultShowsItsLastRecordsAndIsNotRunAgainUntilSomethingChanges) {
    render([](Scene& scene) { scene.kernel.time_limit = 1; });
    session.kernel().use(kernel);
    wait_for_shade(0.25F);
    for (const char* trouble : {"1", "2"}) {
        const qint64 worker = session.render().worker_id();
        enter_value("parameter.trouble", trouble);
        wait_until([&] { return build().fault() && session.render().worker_id() != worker; });
        EXPECT_THAT(label("halted.text"), HasSubstr("was stopped: "));
        ASSERT_NE(inspection().site(), nullptr);
        EXPECT_EQ(inspection().stop(), &inspection().timeline().back());
        EXPECT_EQ(source().current_line(), 7);
    }

    const qint64 worker = session.render().worker_id();
    document().edit("Move", [](Scene& scene) { scene.nodes[1].transform.translation.x = 1; });
    wait_for_sight();
    EXPECT_EQ(session.render().state(), gui::RenderState::Failed);
    EXPECT_EQ(session.render().worker_id(), worker);
    EXPECT_NE(inspection().capture(), nullptr);
    press(Qt::Key_F4);
    EXPECT_EQ(edited(), "+7\n" + kernel.string() + "\n");

    push("halted.again");
    wait_until([&] { return build().fault() && session.render().worker_id() != worker; });
    enter_value("parameter.trouble", "0");
    wait_for_shade(0.25F);
    wait_for_capture();
    EXPECT_EQ(inspection().capture()->verified, true);
    EXPECT_EQ(notices(), "");
}

TEST_F(WritingAKernel, BeginsWithACopyOfTheExampleAndMayBeBuiltAnotherWay) {
    render();
    press(Qt::Key_3, Qt::ControlModifier);
    wait_for_render();
    EXPECT_THAT(label("unnamed.text"), HasSubstr("the path tracer renders"));

    choose("kernel.new.ambient_occlusion");
    type_path(folder / "mine.cu");
    EXPECT_EQ(edited(), "+1\n" + (folder / "mine.cu").string() + "\n");
    EXPECT_EQ(read_file(folder / "mine.cu"), kernel_template("ambient_occlusion"));
    wait_until([&] { return !build().parameters().empty(); });
    choose("build.fused");
    choose("build.debug");
    EXPECT_EQ(label("build"), "fused, debug");
    wait_for_render();
    EXPECT_TRUE(find<QWidget>("parameter.radius").isVisible());
    EXPECT_EQ(label("unnamed.text"), "");
    pick(on_ball);
    EXPECT_EQ(inspection().capture()->integrator, "mine.cu (fused, debug)");
}

} // namespace
} // namespace raystack::test
