#include "gui/screenshots/studio.h"
#include "support/file.h"

#include <QCheckBox>
#include <QSpinBox>
#include <QTest>

#include <csignal>

namespace raystack::test {
namespace {

using testing::HasSubstr;

class Background : public Studio {
protected:
    void enter(const QString& key, int number) {
        auto* box = &find<QSpinBox>("screenshot." + key);
        QTest::keyClick(box, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(box, QString::number(number));
    }

    void render_to(std::string_view name, int width, int samples) {
        press(Qt::Key_F12, Qt::ControlModifier);
        enter("width", width);
        enter("spp", samples);
        type_path(folder / name);
    }

    /// Returns its worker's id.
    pid_t start_endless_render() {
        render();
        render_to("never.png", 96, 16'000'000);
        wait_until([&] { return progress()->samples > 0; });
        return static_cast<pid_t>(progress()->worker_id);
    }

    const std::optional<gui::BackgroundRender::Progress>& progress() {
        return shots().background().progress();
    }
};

TEST_F(Background, GivesTheCommandLinesBitsWhileEditingGoesOn) {
    render();
    render_to("large.pfm", 120, 300);
    nudge_ball();
    wait_until([&] { return !saved.empty(); });
    run("raystack", "render ball.rscene --size 120x80 --spp 300 -o expected.pfm");
    EXPECT_TRUE(read_file(folder / "large.pfm") == read_file(folder / "expected.pfm"));
    EXPECT_EQ(scene().settings.width, 48);
}

TEST_F(Background, APngCarriesTheOtherSizeAndThePixelThere) {
    render();
    session.pick(on_wall);
    render_to("large.png", 144, 2);
    wait_until([&] { return !saved.empty(); });
    open(folder / "large.png");
    wait_for_render();
    EXPECT_EQ(session.render().picture()->shown, load("large.png"));
    EXPECT_EQ(session.picker().pixel(), (Pixel{16, 13}));
}

TEST_F(Background, SizesKeepTheirRatioUntilUnlocked) {
    render();
    press(Qt::Key_F12, Qt::ControlModifier);
    const auto size = [&] {
        return QSize(find<QSpinBox>("screenshot.width").value(), find<QSpinBox>("screenshot.height").value());
    };
    enter("height", 1000);
    EXPECT_EQ(size(), QSize(1500, 1000));
    enter("height", 16000);
    EXPECT_EQ(size(), QSize(16384, 10923));
    QTest::keyClick(&find<QCheckBox>("screenshot.keep_aspect"), Qt::Key_Space);
    enter("width", 10);
    EXPECT_EQ(size(), QSize(10, 10923));
}

TEST_F(Background, CancelEndsTheWorkerAndSavesNothing) {
    const pid_t worker = start_endless_render();
    EXPECT_THAT(label("background.progress"), HasSubstr("never.png"));
    EXPECT_FALSE(find<QAction>("screenshot.render.background").isEnabled());
    push("background.cancel");
    wait_until([&] { return kill(worker, 0) != 0; });
    EXPECT_EQ(label("background.progress"), "");
    EXPECT_EQ(notices(), "");
    EXPECT_FALSE(exists(folder / "never.png"));
}

TEST_F(Background, TheDeathOfItsWorkerIsTold) {
    const pid_t worker = start_endless_render();
    ASSERT_GT(worker, 0);
    kill(worker, SIGKILL);
    wait_until([&] { return !progress(); });
    EXPECT_THAT(notices(), HasSubstr("never.png: not saved"));
}

TEST_F(Background, QuittingAsksFirst) {
    start_endless_render();
    press(Qt::Key_Q, Qt::ControlModifier);
    EXPECT_THAT(question(), HasSubstr("never.png is still being rendered"));
    answer("cancel");
    EXPECT_TRUE(progress());
    press(Qt::Key_Q, Qt::ControlModifier);
    answer("quit");
    wait_until([&] { return !window.isVisible(); });
}

TEST_F(Background, APlaceThatCannotBeWrittenFailsBeforeTheRender) {
    render();
    render_to("absent/large.png", 96, 16'000'000);
    wait_until([&] { return !progress(); });
    EXPECT_THAT(notices(), HasSubstr("large.png: cannot write"));
}

} // namespace
} // namespace raystack::test
