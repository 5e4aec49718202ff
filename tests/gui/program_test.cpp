// raystack-editor as a shell sees it, with no display.
#include "gui/ball_scene.h"
#include "style/text.h"
#include "support/places.h"

#include <QImage>
#include <QProcess>

#include <gmock/gmock.h>

#include <algorithm>

namespace raystack::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::StartsWith;

class Program : public testing::Test {
protected:
    struct Outcome {
        int code;
        std::string out;
        std::string errors;
    };

    Program() {
        folder.write("ball.rscene", ball_scene);
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) environment.remove(name);
        environment.insert("CUDA_VISIBLE_DEVICES", "-1");
    }

    Outcome run(const QString& arguments) const {
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(gui::from_path(folder.path()));
        process.start(gui::from_path(editor), arguments.split(' '));
        process.waitForFinished(-1);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
                process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
    }

    void expect_failure(const QString& arguments, int code, const std::string& words) const {
        SCOPED_TRACE(arguments.toStdString());
        const auto count_files = [&] { return std::distance(fs::directory_iterator(folder.path()), {}); };
        const auto files = count_files();
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.code, code);
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.errors, HasSubstr(words));
        EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
        EXPECT_EQ(count_files(), files);
    }

    /// Runs a copy of the editor from now on, which looks for its worker in the scratch folder.
    void move_editor() {
        fs::copy_file(editor, folder / "raystack-editor");
        editor = folder / "raystack-editor";
    }

    ScratchFolder folder;
    fs::path editor = RAYSTACK_BIN_DIR "/raystack-editor";
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
};

TEST_F(Program, SavesTheWindowOfTheBundledScene) {
    const Outcome outcome = run("--size 48x32 --spp 2 --screenshot out.png");
    EXPECT_EQ(outcome.code, 0);
    EXPECT_EQ(outcome.out, "out.png\n");
    EXPECT_EQ(outcome.errors, "");
    EXPECT_EQ(QImage(gui::from_path(folder / "out.png")).size(), QSize(1600, 1000));
}

TEST_F(Program, CapturesTheGivenPixelOrTheCentre) {
    EXPECT_EQ(run("ball.rscene --pixel 5,4 --screenshot out.png --json").out,
              R"({"screenshot":"out.png","device":"cpu","pixel":[5,4],"verified":true,"warnings":[]})"
              "\n");
    EXPECT_THAT(run("ball.rscene --size 20x10 --screenshot out.png --json").out,
                HasSubstr(R"("pixel":[10,5])"));
}

TEST_F(Program, RefusesBadInput) {
    expect_failure("absent.rscene --screenshot out.png", 2, "absent.rscene");
    expect_failure("ball.rscene --pixel 48,0 --screenshot out.png", 2, "outside the 48x32 image");
    expect_failure("ball.rscene --pixel here --screenshot out.png", 2, "--pixel");
    expect_failure("ball.rscene --spp 0 --screenshot out.png", 2, "--spp");
    expect_failure("tracer.cu --screenshot out.png", 2, "do not run programs");
    expect_failure("ball.rscene --colour", 2, "--colour");
    expect_failure("ball.rscene --screenshot out.jpg", 2, ".png");
    expect_failure("absent.rscene --screenshot absent/out.png", 2, "cannot write");
}

TEST_F(Program, ReportsAFailureAsJson) {
    folder.write("typo.rscene", "{\n  \"format\": oops\n}");
    const Outcome outcome = run("typo.rscene --screenshot out.png --json");
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.out, StartsWith(R"({"error":{"message":)"));
    EXPECT_THAT(outcome.out, HasSubstr(R"(typo.rscene","line":2})"));
}

TEST_F(Program, ReportsAMissingDevice) {
    expect_failure("ball.rscene --device cuda --screenshot out.png", 3, "--device cpu");
}

TEST_F(Program, ReportsAMissingOrUnusableDisplay) {
    expect_failure("ball.rscene", 2, "there is no display");
    environment.insert("QT_QPA_PLATFORM", "absent");
    expect_failure("ball.rscene", 3, "the display cannot be used");
}

TEST_F(Program, ReportsAWorkerThatIsMissingOrCrashesOnAFile) {
    move_editor();
    expect_failure("ball.rscene --screenshot out.png", 3, "cannot start the worker");
    fs::permissions(folder.write("raystack", "#!/bin/sh\nkill -KILL $$\n"), fs::perms::owner_all);
    expect_failure("ball.rscene --screenshot out.png", 3, "ball.rscene: cannot open");
}

TEST_F(Program, AScreenshotEndsOnAKernelsErrorOrFault) {
    const std::string head = "#include <raystack/kernel.h>\n"
                             "RS_DEVICE raystack::Color integrate(raystack::Context&, raystack::Ray) {\n";
    folder.write("wrong.cu", head + "return oops; }\n");
    folder.write("crash.cu", head + "float* volatile nowhere = nullptr; return {*nowhere, 0, 0}; }\n");
    expect_failure("wrong.cu --size 8x8 --screenshot out.png", 2, "wrong.cu:3: ");
    expect_failure("ball.rscene --integrator crash.cu --screenshot out.png", 3, "crash.cu");
}

} // namespace
} // namespace raystack::test
