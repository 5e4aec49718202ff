#include "gui/driver.h"

#include "protocol/failure.h"
#include "protocol/framing.h"
#include "support/error.h"
#include "support/file.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTest>

namespace raystack::test {
namespace {

/// A worker on a machine with two cards, both full. Only its CPU is real.
std::filesystem::path worker_with_full_cards(const ScratchFolder& folder) {
    folder.write("answers",
                 protocol::encode(protocol::Hello{"", "cuda", "Small", "", {"Small", "<b>Large</b>"}}) +
                     protocol::encode(protocol::to_failed(
                         protocol::Channel::Render, OutOfMemory("the scene needs 9000 MB; --device cpu"))));
    std::filesystem::path script = folder.write(
        "raystack", "#!/bin/sh\n[ $3 = cpu ] && exec '" RAYSTACK_BIN_DIR "/raystack' \"$@\"\n"
                    "echo $3 >\"${0%/*}/asked\"; cat \"${0%/*}/answers\"; exec cat >/dev/null\n");
    permissions(script, std::filesystem::perms::owner_all);
    return script;
}

TEST(FullCards, AreListedAndTheCpuIsOffered) {
    const ScratchFolder folder;
    gui::Session session({worker_with_full_cards(folder)});
    gui::MainWindow window(session, {}, {1366, 768});
    window.show();
    session.open(folder.write("ball.rscene", ball_scene));
    const auto is_hindered = [&] { return session.render().hindrance().has_value(); };
    ASSERT_TRUE(QTest::qWaitFor(is_hindered, 120'000));
    EXPECT_EQ(window.findChild<QLabel*>("hindrance.text")->text(), "The scene needs 9000 MB.");

    auto* devices = window.findChild<QComboBox*>("settings.device");
    EXPECT_EQ(devices->itemText(3), "CUDA 1: <b>Large</b>");
    QTest::keyClick(devices, Qt::Key_End);
    ASSERT_TRUE(QTest::qWaitFor(is_hindered, 120'000));
    EXPECT_EQ(read_file(folder / "asked"), "cuda:1\n");

    QTest::mouseClick(window.findChild<QPushButton*>("hindrance.cpu"), Qt::LeftButton);
    EXPECT_TRUE(
        QTest::qWaitFor([&] { return session.render().state() == gui::RenderState::Finished; }, 120'000));
    EXPECT_FALSE(window.findChild<QLabel*>("hindrance.text")->isVisible());
    EXPECT_EQ(devices->count(), 4);
}

} // namespace
} // namespace raystack::test
