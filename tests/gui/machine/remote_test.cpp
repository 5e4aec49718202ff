#include "gui/workshop.h"

#include "compare/frame_comparison.h"
#include "edit/items.h"
#include "format/kernel_file.h"
#include "scene/kernel_choice.h"
#include "support/file.h"
#include "support/ssh_server.h"

#include <QComboBox>
#include <QDialog>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>

namespace raystack::test {
namespace {

using testing::HasSubstr;

class Connected : public Workshop {
protected:
    void SetUp() override {
        SKIP_WITHOUT(SshServer::daemon);
        server.emplace(RAYSTACK_BIN_DIR "/raystack");
        window.workspaces().enter(gui::Workspace::Inspecting);
    }

    void type_host(const QString& host) {
        auto& field = find<QComboBox>("connect.host");
        QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&field, host);
        QTest::keyClick(&field, Qt::Key_Return);
    }
    void connect_to(const QString& host) {
        choose("render.connect");
        type_host(host);
        wait_until([&] { return window.findChild<QDialog*>() == nullptr; });
        window.activateWindow();
        wait_until([&] { return window.isActiveWindow(); });
    }
    void move_ball() {
        document().edit(
            "Move", [](Scene& edited) { item_with(edited.nodes, "ball").transform.translation.x += 0.2F; });
    }
    void push(const QString& name) { click(find<QPushButton>(name), {8, 8}); }
    std::vector<Color> film() { return frame().image->pixels; }
    void settle() {
        wait_until([&] {
            return !session.program().busy() && (session.picture() || session.program().has_failed());
        });
    }

    std::optional<SshServer> server;
};

TEST_F(Connected, AnEditAClickAndAScanGiveWhatTheyGiveHere) {
    render();
    const std::vector<Color> unmoved = film();
    connect_to("server");
    wait_for_render();
    EXPECT_THAT(label("device"), HasSubstr("on server"));
    EXPECT_EQ(film(), unmoved);

    move_ball();
    wait_for_render();
    const std::vector<Color> moved = film();
    pick(on_ball);
    EXPECT_EQ(inspection().capture()->verified, true);
    EXPECT_EQ(inspection().tree().rays.front().object, "<b>ball</b>");
    std::optional<gui::Reply> scan;
    session.render().inquire(protocol::AskScan{}, [&](const gui::Reply& reply) { scan = reply; });
    wait_until([&] { return scan && scan->is_last(); });
    EXPECT_NE(scan->as<std::vector<Finding>>(), nullptr);
    window.workspaces().enter(gui::Workspace::Editing);
    wait_for_sight();

    choose("render.disconnect");
    wait_for_render();
    EXPECT_THAT(label("device"), testing::Not(HasSubstr("server")));
    EXPECT_EQ(film(), moved);
    EXPECT_NE(moved, unmoved);
}

TEST_F(Connected, AClickOnARoundedFrameIsVerifiedAndStoppingBringsTheExactOne) {
    connect_to("server");
    start([](Scene& opened) { opened.settings.spp = 1'000'000; });
    EXPECT_TRUE(frame().rounded);
    pick(on_wall);
    EXPECT_EQ(inspection().capture()->verified, true);
    session.render().stop();
    wait_until([&] { return !frame().rounded; });
}

TEST_F(Connected, ALostLinkKeepsTheWorkAndComesBack) {
    connect_to("server");
    render();
    pick(on_ball);
    server->set_reachable(false);
    server->cut_links();
    wait_until([&] { return label("hindrance.text").find("cannot be reached") != std::string::npos; });
    EXPECT_THAT(label("hindrance.text"), HasSubstr("Reconnecting"));
    move_ball();
    EXPECT_TRUE(session.picture());

    server->set_reachable(true);
    wait_for_render();
    wait_for_capture();
    EXPECT_EQ(label("hindrance.text"), "");
    EXPECT_EQ(inspection().capture()->verified, true);
    EXPECT_TRUE(document().history().canUndo());
    const std::vector<Color> there = film();
    choose("render.disconnect");
    wait_for_render();
    EXPECT_EQ(film(), there);
}

TEST_F(Connected, ARefusedLoginIsNotRepeatedByEditsAndOffersThisComputer) {
    render();
    choose("render.connect");
    type_host("-oProxyCommand=true");
    EXPECT_THAT(label("connect.objection"), HasSubstr("is not a host"));
    type_host("stranger");
    wait_until([&] { return !label("hindrance.text").empty(); });
    EXPECT_THAT(label("hindrance.text"), HasSubstr("ssh-copy-id stranger"));
    move_ball();
    EXPECT_EQ(session.render().state(), gui::RenderState::Failed);
    push("hindrance.here");
    wait_for_render();
    EXPECT_EQ(label("hindrance.text"), "");
}

TEST_F(Connected, AKernelRunsThereAndIsComparedWithThisCpu) {
    connect_to("server");
    render([&](Scene& opened) {
        use_kernel(opened, source_path("tests/cli/fixtures/compared.cu"));
        opened.kernel.asset = read_kernel_files(opened.kernel.file).sources;
        opened.kernel.allowed = true;
    });
    EXPECT_FALSE(is_empty(server->home() / ".cache/raystack/kernels"));
    auto& comparison = find<gui::FrameComparison>();
    choose("compare.frame.device");
    wait_until([&] { return comparison.state() != gui::FrameComparison::State::Running; });
    ASSERT_NE(comparison.changes(), nullptr) << comparison.status().toStdString();
    EXPECT_EQ(comparison.changes()->pixels, 48U * 32);
    EXPECT_EQ(comparison.changes()->changed, 0U);
    EXPECT_THAT(label("differences.sides"), testing::ContainsRegex("cpu of server.*the local cpu"));

    pick(on_ball);
    choose("compare.device");
    wait_until([&] { return label("compare_verdict").starts_with("Equal"); });
    EXPECT_EQ(find<gui::Comparison>().b()->capture.value, inspection().capture()->value);
}

TEST_F(Connected, AProgramIsBuiltOnceAndDebuggedThere) {
    connect_to("server");
    copy(std::filesystem::path(RAYSTACK_GUI_SUBJECT), folder / "made");
    session.debug({.target = folder / "program",
                   .arguments = "image",
                   .folder = folder.path(),
                   .environment = "GREETING=hello",
                   .build = "cp made program; echo built >>~/builds"});
    settle();
    EXPECT_THAT(find<QPlainTextEdit>("program_output").toPlainText().toStdString(),
                HasSubstr("<b>hello</b>"));
    EXPECT_EQ(session.picked(), (Pixel{5, 2}));
    click(view(), position_of({1, 3}));
    settle();
    EXPECT_EQ(inspection().capture()->pixel, (Pixel{1, 3}));
    EXPECT_EQ(inspection().capture()->verified, true);
    EXPECT_EQ(read_file(server->home() / "builds"), "built\n");
    EXPECT_FALSE(exists(folder / "program"));
}

TEST_F(Connected, AProgramThatKeepsRenderingIsClickedAndStoppedThere) {
    connect_to("server");
    session.debug({.target = RAYSTACK_GUI_SUBJECT, .arguments = "endless", .folder = folder.path()});
    wait_until([&] { return session.program().live() && inspection().capture() != nullptr; });
    click(view(), position_of({1, 3}));
    wait_until([&] { return inspection().capture()->pixel == Pixel{1, 3}; });
    EXPECT_TRUE(session.program().live());
    session.program().stop();
    settle();
    EXPECT_EQ(session.program().status(), "stopped");
}

} // namespace
} // namespace raystack::test
