#include "gui/driver.h"

#include "share/report_picture.h"
#include "style/text.h"
#include "support/file.h"
#include "views/published_models.h"

#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTest>
#include <QTreeWidget>

namespace raystack::test {
namespace {

using testing::HasSubstr;

class Debugging : public Driver {
protected:
    gui::Program& program() { return session.program(); }
    const Capture& capture() { return *inspection().capture(); }
    std::string output() { return find<QPlainTextEdit>("program_output").toPlainText().toStdString(); }

    void settle() {
        wait_until([&] { return !program().busy() && (session.picture() || program().has_failed()); });
    }
    void debug(const QString& arguments, const QString& build = {}) {
        session.debug({.target = RAYSTACK_GUI_SUBJECT,
                       .arguments = arguments,
                       .folder = folder.path(),
                       .build = build});
        settle();
    }
    void close_dialog(QWidget& field) {
        QTest::keyClick(&field, Qt::Key_Return);
        wait_until([&] { return window.findChild<QDialog*>() == nullptr; });
        window.activateWindow();
        wait_until([&] { return window.isActiveWindow(); });
    }
};

TEST_F(Debugging, TheDialogRunsAProgramOnItsFindingAndRemembersHow) {
    press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
    QTest::keyClicks(&find<QLineEdit>("program_target"), RAYSTACK_GUI_SUBJECT);
    QTest::keyClicks(&find<QLineEdit>("program_arguments"), R"(image "two words")");
    QTest::keyClicks(&find<QLineEdit>("program_folder"), gui::from_path(folder.path()));
    QTest::keyClicks(&find<QLineEdit>("program_build"), "echo built >> builds");
    QTest::keyClicks(&find<QPlainTextEdit>("program_environment"), "GREETING");
    QTest::keyClick(&find<QLineEdit>("program_build"), Qt::Key_Return);
    EXPECT_THAT(label("program_objection"), HasSubstr("NAME=VALUE"));
    QTest::keyClicks(&find<QPlainTextEdit>("program_environment"), "=hello");
    close_dialog(find<QLineEdit>("program_build"));
    settle();

    EXPECT_THAT(output(), HasSubstr("<b>hello</b> two words"));
    EXPECT_EQ(session.picked(), (Pixel{5, 2}));
    EXPECT_EQ(inspection().track()->events[inspection().step()].kind, EventKind::Finding);
    EXPECT_EQ(capture().verified, true);
    EXPECT_TRUE(gui::report_caption(session).back().startsWith("check_failed at subject.cu"));
    click(view(), position_of({1, 3}));
    settle();
    EXPECT_FALSE(gui::report_caption(session).back().startsWith("check_failed"));
    EXPECT_EQ(capture().pixel, (Pixel{1, 3}));
    EXPECT_EQ(read_file(folder / "builds"), "built\n");

    press(Qt::Key_R, Qt::ControlModifier);
    settle();
    EXPECT_EQ(read_file(folder / "builds"), "built\nbuilt\n");
    EXPECT_EQ(capture().pixel, (Pixel{1, 3}));

    session.open(folder.write("ball.rscene", ball_scene));
    wait_until([&] { return !program().active(); });
    press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(find<QLineEdit>("program_arguments").text(), R"(image "two words")");
    EXPECT_EQ(find<QPlainTextEdit>("program_environment").toPlainText(), "GREETING=hello");
}

TEST_F(Debugging, AnotherImageCanBeChosenAndAQuestionLeavesTheInspectionAlone) {
    debug("image");
    QTest::keyClick(&find<QComboBox>("program_views"), Qt::Key_Down);
    wait_until([&] { return session.picture()->frame.image->at(0, 0).x == 0.25F; });
    const gui::SharedCapture shown = inspection().analysed();
    gui::SharedCapture answer;
    program().ask("warp:1", [&](const gui::SharedCapture& got) { answer = got; });
    settle();
    ASSERT_TRUE(answer);
    EXPECT_EQ(answer->capture.tracks.size(), 8U);
    EXPECT_EQ(inspection().analysed(), shown);
}

TEST_F(Debugging, ARerunThatGivesAnotherImageIsNotVerified) {
    debug("unsteady");
    EXPECT_EQ(capture().verified, false);
    EXPECT_THAT(inspection().analysed()->verdict, HasSubstr("32 pixels changed"));
}

TEST_F(Debugging, WithoutAnImageTheGridIsClickedAndAnElementsWritersAreListed) {
    debug("threads");
    const gui::LaunchGrid& grid = *session.exhibit().grid();
    EXPECT_EQ(session.picked(), grid.pixel_of({1, 6}));
    auto& accesses = find<QTreeWidget>("program_accesses");
    ASSERT_TRUE(accesses.isVisible());
    ASSERT_EQ(accesses.topLevelItemCount(), 3);
    EXPECT_EQ(accesses.topLevelItem(2)->text(2), "atomic 2 -> inf");
    click_row(accesses, 0);
    settle();
    EXPECT_EQ(inspection().track()->thread, (ThreadId{0, 1, 4}));

    click(view(), position_of(*grid.pixel_of({3, 40})));
    settle();
    EXPECT_EQ(inspection().track()->thread, (ThreadId{0, 3, 40}));
    EXPECT_EQ(view().readout(), "block 3, thread 40 · warp 1, lane 8");

    press(Qt::Key_G, Qt::ControlModifier);
    QTest::keyClicks(&find<QLineEdit>("go_to_text"), "block 2 thread 64");
    EXPECT_THAT(label("go_to_reading"), HasSubstr("blocks of 64×1×1 threads"));
    QTest::keyClick(&find<QLineEdit>("go_to_text"), Qt::Key_Backspace);
    close_dialog(find<QLineEdit>("go_to_text"));
    settle();
    EXPECT_EQ(inspection().track()->thread, (ThreadId{0, 2, 6}));
}

TEST_F(Debugging, AProgramThatKeepsRenderingStaysAliveAndAClickCapturesItsNextFrame) {
    session.debug({.target = RAYSTACK_GUI_SUBJECT, .arguments = "endless", .folder = folder.path()});
    const auto captured = [&](Pixel pixel) {
        wait_until([&] {
            return session.picture() && inspection().capture() != nullptr && capture().pixel == pixel;
        });
    };
    captured({5, 2});
    const std::optional<std::uint32_t> first = capture().program->frame;
    const float shade = session.picture()->frame.image->at(0, 0).x;
    wait_until([&] { return session.picture()->frame.image->at(0, 0).x > shade; });
    click(view(), position_of({2, 1}));
    captured({2, 1});
    EXPECT_GT(capture().program->frame, first);
    EXPECT_TRUE(program().live());

    press(Qt::Key_Escape);
    settle();
    EXPECT_THAT(label("program_status"), HasSubstr("stopped"));
    EXPECT_EQ(notices(), "");
    click(view(), position_of({3, 0}));
    captured({3, 0});
}

TEST_F(Debugging, TheModelsThatAProgramNamesAreReadFromItsFolder) {
    folder.write("wall.obj", "v 0 0 3\nv 1 0 3\nv 0 1 3\nf 1 2 3\n");
    debug("models");
    const auto& triangles = find<gui::PublishedModels>().shapes().triangles;
    wait_until([&] { return !triangles.empty(); });
    EXPECT_THAT(triangles, testing::ElementsAre(testing::Contains(Float3{1, 0, 3})));
}

TEST_F(Debugging, AFailedBuildNamesItsLine) {
    debug("image", "echo no rule; exit 2");
    EXPECT_THAT(output(), HasSubstr("no rule\nerror: The build command exited with code 2."));

    session.debug({.target = folder.write("bad.cu", "\n#include \"absent.h\"\n"), .folder = folder.path()});
    settle();
    EXPECT_THAT(label("program_status"), testing::ContainsRegex("^[^:]*bad.cu:2: [^/]*$"));
    EXPECT_THAT(output(), HasSubstr("absent.h"));
}

TEST_F(Debugging, ASourceFileThatIsOpenedIsDebuggedAndItsSavedCaptureRunsNothing) {
    qputenv("CXX", RAYSTACK_COMPILER);
    choose_file(Qt::Key_O, source_path("scenes/examples/runaway_value.cu"));
    settle();
    ASSERT_NE(inspection().site(), nullptr) << output();
    EXPECT_EQ(inspection().site()->line, 22);
    EXPECT_THAT(capture().sources.at(inspection().site()->file), HasSubstr("value *= 2;"));
    EXPECT_EQ(output().rfind("Building "), 0U);

    choose_file(Qt::Key_E, folder / "twice.rcapture");
    wait_until([&] { return exists(folder / "twice.rcapture"); });
    choose_file(Qt::Key_O, folder / "twice.rcapture");
    settle();
    EXPECT_FALSE(program().active());
    EXPECT_EQ(session.picked(), (Pixel{0, 0}));
    EXPECT_FALSE(capture().sources.empty());
}

} // namespace
} // namespace raystack::test
