#include "app/editor.h"

#include "app/application.h"
#include "app/outcome.h"
#include "app/termination.h"
#include "files/files.h"
#include "program/remembered_programs.h"
#include "scene/region.h"
#include "scene/validate.h"
#include "screenshots/screenshots.h"
#include "style/text.h"
#include "support/error.h"
#include "support/file.h"
#include "window/main_window.h"

#include <QApplication>
#include <QScreen>
#include <QTimer>

#include <utility>

namespace raystack::gui {
namespace {

/// The flags are applied again when the file is reloaded. The pixel is picked only once.
SceneAdjustment adjustment_for(const CommandLine& line) {
    return [options = line.options,
            unchecked = std::make_shared<std::optional<Pixel>>(line.pixel)](Scene& scene) {
        apply_options(options, scene);
        if (const auto pixel = std::exchange(*unchecked, {}))
            require_inside(scene.settings, pixel->x, pixel->y);
    };
}

/// Nothing if the file is no source file.
std::optional<ProgramSpec> program_in(const CommandLine& line) {
    if (!ProgramSpec{line.file}.is_source()) return {};
    if (line.pixel || line.screenshot)
        throw InputError(
            "--pixel and --screenshot do not run programs; raystack probe -o saves a capture of one",
            line.file);
    ProgramSpec spec = spec_for_program(line.file);
    if (const QString objection = spec.objection(); !objection.isEmpty())
        throw InputError(objection.toStdString());
    return spec;
}

QSize window_size(const CommandLine& line) {
    constexpr QSize frame(0, 32); // room for a title bar
    if (line.screenshot) return MainWindow::preferred_size;
    return MainWindow::preferred_size.boundedTo(QApplication::primaryScreen()->availableSize() - frame);
}

class Editor : public QObject {
public:
    explicit Editor(const CommandLine& line)
        : line_(line), session_({to_path(QApplication::applicationDirPath()) / "raystack",
                                 line.options.device, line.options.cpu_threads, line.options.remote}),
          window_(session_, line.examples, window_size(line)) {
        connect(&session_.render(), &LiveRender::failed, this, [this](const Failure& failure) {
            const bool halted = session_.render().build().halted();
            if (halted) awaiting_picture_.reset(); // a kernel is mended with the window open
            if ((halted && line_.screenshot) || awaiting_picture_ == session_.document().state())
                fail(failure);
        });
        connect(&session_.render(), &LiveRender::changed, this, &Editor::follow_render);
        if (!line.screenshot) return;
        connect(&session_, &Session::failed, this, &Editor::fail);
        connect(&session_.render(), &LiveRender::hindered, this, [this] {
            if (const Hindrance& hindrance = *session_.render().hindrance();
                hindrance.kind != Hindrance::Kind::LinkDown || ++lost_links_ > most_lost_links)
                fail(hindrance.failure);
        });
        connect(&session_, &Session::warned, this,
                [this](const QString& text) { warnings_.push_back(text.toStdString()); });
        connect(&session_.picker(), &Picker::settled, this, &Editor::save_screenshot);
        connect(&session_, &Session::saved, this, [] { QApplication::exit(); });
    }

    void run() {
        const std::optional<ProgramSpec> program = program_in(line_);
        if (!line_.screenshot) window_.use_settings();
        if (line_.screenshot || line_.pixel) window_.workspaces().enter(Workspace::Inspecting);
        window_.show();
        if (program)
            session_.debug(*program);
        else
            session_.files().opener.open(line_.file, adjustment_for(line_), [this](const Failure& failure) {
                failure ? fail(failure) : start();
            });
        QApplication::exec();
        if (failure_) std::rethrow_exception(failure_);
        if (line_.screenshot)
            report_screenshot(*line_.screenshot, *session_.inspection().capture(), warnings_,
                              line_.options.json);
    }

private:
    void start() {
        awaiting_picture_ = session_.document().state();
        UserKernel& kernel = session_.kernel();
        if (line_.options.allow_kernel && kernel.stood_in_for()) kernel.agree(); // that of a capture
        if (kernel.stood_in_for() && !kernel.file().empty())
            warnings_.push_back(kernel.file().string() +
                                " was not run, and the path tracer stands in; --allow-kernel runs it");
        if (session_.exhibit().capture() && !line_.pixel) {
            if (line_.screenshot) session_.exhibit().when_ready([this] { save_screenshot(); });
        } else if (!session_.document().scene()) {
            fail(std::make_exception_ptr(InputError(
                "--pixel needs a scene or a model; a capture holds just its own pixel", line_.file)));
        } else if (line_.screenshot) {
            pixel_ = line_.pixel ? line_.pixel : session_.picker().pixel(); // that of a PNG
            session_.exhibit().show(nullptr);
            session_.picker().clear();
        } else if (line_.pixel) {
            session_.pick(*line_.pixel);
        }
    }

    void follow_render() {
        const LiveRender& render = session_.render();
        if (render.picture()) awaiting_picture_.reset();
        if (!line_.screenshot || render.state() != RenderState::Finished || session_.picked()) return;
        const Rect region = region_of(session_.document().scene()->settings);
        session_.pick(pixel_.value_or(Pixel{region.x + region.width / 2, region.y + region.height / 2}));
    }

    /// Waits a turn of the event loop, in which the panels lay themselves out.
    void save_screenshot() {
        QTimer::singleShot(0, this, [this] {
            QApplication::processEvents();
            Screenshots& screenshots = window_.screenshots();
            screenshots.saver().save(screenshots.grab(window_), *line_.screenshot);
        });
    }

    void fail(const Failure& failure) {
        if (failure_) return;
        failure_ = failure;
        QApplication::exit();
    }

    const CommandLine& line_;
    Session session_;
    MainWindow window_;
    std::optional<Document::State> awaiting_picture_; ///< the command line's file, as it was opened
    std::optional<Pixel> pixel_;                      ///< to pick for --screenshot, when the render ends
    static constexpr int most_lost_links = 5;         ///< for --screenshot, where nobody can step in
    int lost_links_ = 0;
    Failure failure_;
    std::vector<std::string> warnings_;
};

} // namespace

void run_editor(const CommandLine& line) {
    if (line.screenshot) require_writable(*line.screenshot);
    const std::unique_ptr<QApplication> application = make_application(line);
    std::optional<OrderlyTermination> termination;
    if (!line.screenshot) termination.emplace();
    Editor(line).run();
}

} // namespace raystack::gui
