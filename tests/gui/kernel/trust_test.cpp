// A kernel is code: what a file refers to runs only once the user agrees.
#include "gui/kernel/kernel_desk.h"
#include "model/text_editor.h"
#include "share/shared_capture.h"
#include "support/error.h"
#include "support/file.h"

#include <QComboBox>

#include <array>

namespace raystack::test {
namespace {

using testing::HasSubstr;

class Trust : public KernelDesk {
protected:
    std::filesystem::path write_scene_with(const std::string& file) {
        const std::string named = R"("spp": 4, "integrator": "kernel"}, "kernel": {"file": ")" + file + "\"}";
        return folder.write("theirs.rscene", replaced(ball_scene, R"("spp": 4})", named));
    }

    void expect_path_tracer() {
        wait_for_render();
        EXPECT_EQ(session.shown()->settings.integrator, Integrator::Path);
        EXPECT_FALSE(session.shown()->kernel.asset || session.shown()->kernel.allowed);
        EXPECT_THAT(label("activity"), HasSubstr("path tracer in place of"));
    }
};

TEST_F(Trust, NothingRunsUntilItIsAgreedToAndACaptureNeedsItsOwnAgreement) {
    open(write_scene_with(kernel.filename()));
    expect_path_tracer();
    push("trust.view");
    EXPECT_THAT(label("trust.text"), HasSubstr(kernel.string()));
    wait_until([&] { return source().text_of(2) == "#include \"tint.h\""; });
    EXPECT_EQ(find<QComboBox>("source_files").count(), 2);
    push("trust.decline");
    EXPECT_EQ(label("trust.text"), "");
    press(Qt::Key_1, Qt::ControlModifier);
    press(Qt::Key_3, Qt::ControlModifier);
    press(Qt::Key_F12);
    expect_path_tracer();
    wait_until([&] { return session.kernel().sources() != nullptr; });
    EXPECT_EQ(builds, 0);

    choose("kernel.allow");
    wait_for_shade(0.25F);
    pick(on_ball);
    write_file(folder / "report.rcapture", gui::capture_encoder(session, true)());

    // What is on disk no longer matters, and the agreement to it does not count.
    open(folder / "report.rcapture");
    save_tint("oops");
    expect_path_tracer();
    EXPECT_THAT(label("trust.text"), HasSubstr("This capture brings a kernel"));
    wait_until([&] { return session.exhibit().picture().has_value(); });
    EXPECT_EQ(session.picture()->frame.image->at(on_ball.x, on_ball.y).x, 0.25F);
    EXPECT_EQ(builds, 1);
    push("trust.run");
    wait_for_shade(0.25F);
    EXPECT_EQ(builds, 2);
}

TEST_F(Trust, AReloadThatNamesAnotherFileAsksAgain) {
    const std::filesystem::path theirs = write_scene_with("absent.cu");
    session.open(theirs, [](Scene& scene) { scene.kernel.allowed = true; }); // as --allow-kernel does
    wait_until([&] { return build().failed(); });
    EXPECT_THAT(label("halted.text"), HasSubstr("absent.cu"));

    write_scene_with(kernel.filename());
    push("changed.reload");
    wait_until([&] { return !label("trust.text").empty(); });
    expect_path_tracer();
}

TEST_F(Trust, TheTextEditorGetsOnlyFilesThatExistAndNeverRunsOne) {
    EXPECT_EQ(gui::editor_words("\"my editor\" -g {file}:{line}", "/a b/{line};$x.cu", 7),
              (QStringList{"my editor", "-g", "/a b/{line};$x.cu:7"}));
    EXPECT_EQ(gui::editor_words("ed", "/a.cu", 7), (QStringList{"ed", "/a.cu"}));
    EXPECT_THROW(gui::editor_words("{file}", "/a.cu", 7), InputError);

    const auto refusal = [&](const std::filesystem::path& file) {
        session.text_editor().open(file, 1);
        wait_until([&] { return notices().find(file.string()) != std::string::npos; });
        return notices();
    };
    EXPECT_THAT(refusal(folder / "absent.cu"), HasSubstr("no such file"));
    EXPECT_THAT(refusal("--help"), HasSubstr("no such file"));
    gui::TextEditor::set_command(QString::fromStdString(folder / "xdg-open"));
    EXPECT_THAT(refusal(folder / "an editor"), HasSubstr("might run this file"));
    EXPECT_THAT(refusal(kernel), HasSubstr("cannot start"));
}

TEST_F(Trust, TheDefaultTextEditorIsTheUsersOwnIfItIsKnown) {
    const auto install = [&](const std::string& name) {
        std::filesystem::permissions(folder.write("bin/" + name, ""), std::filesystem::perms::owner_all);
    };
    const std::array names{"PATH", "VISUAL", "EDITOR"};
    const std::array before{qgetenv(names[0]), qgetenv(names[1]), qgetenv(names[2])};
    qputenv("PATH", (folder / "bin").c_str());
    qputenv("VISUAL", "unknown");
    qputenv("EDITOR", "vim");
    install("vim");
    EXPECT_EQ(gui::default_editor_command(), "xdg-open {file}");
    install("kate");
    EXPECT_EQ(gui::default_editor_command(), "kate --line {line} {file}");
    install("x-terminal-emulator");
    EXPECT_EQ(gui::default_editor_command(), "x-terminal-emulator -e vim +{line} {file}");
    for (std::size_t i = 0; i < names.size(); ++i) qputenv(names[i], before[i]);
}

} // namespace
} // namespace raystack::test
