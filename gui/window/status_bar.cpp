#include "window/status_bar.h"

#include "files/file_names.h"
#include "files/files.h"
#include "files/progress_strip.h"
#include "scene/kernel_choice.h"
#include "screenshots/background_strip.h"
#include "screenshots/screenshots.h"
#include "style/label.h"
#include "style/text.h"

#include <QProgressBar>

namespace raystack::gui {
namespace {

constexpr int shown_ms = 6000; // of a passing message

QString speed_text(double rays_per_second) {
    for (const auto& [unit, prefix] : {std::pair(1e9, "G"), {1e6, "M"}, {1e3, "k"}})
        if (rays_per_second >= unit)
            return QString("%1%2 rays/s").arg(rays_per_second / unit, 0, 'f', 1).arg(prefix);
    return QString("%1 rays/s").arg(qRound(rays_per_second));
}

} // namespace

StatusBar::StatusBar(Session& session, Screenshots& screenshots)
    : session_(session), activity_(new Label("activity", Tone::Dim)),
      flagged_(new Label("flagged", Tone::Bad)), exposure_(new Label("exposure", Tone::Warning)),
      build_(new Label("build", Tone::Warning)), device_(new Label("device")), samples_(new Label("samples")),
      progress_(new QProgressBar), speed_(new Label("speed")) {
    setSizeGripEnabled(false);
    activity_->allow_clipping();
    flagged_->setToolTip("Pixels with a failed check or a bad sample. `raystack scan` lists them.");
    build_->setToolTip("The integrator is not built as usual. Render > Build changes that.");
    progress_->setFixedSize(120, 6);
    progress_->setTextVisible(false);
    addWidget(activity_, 1);
    Files& files = session.files();
    addPermanentWidget(new ProgressStrip("open", "Opening", files.opener.reading()));
    addPermanentWidget(new ProgressStrip("import", "Importing", files.importer.reading()));
    addPermanentWidget(new ProgressStrip("load", "Loading", files.assets.reading()));
    addPermanentWidget(make_background_strip(screenshots.background()));
    for (QWidget* widget :
         std::initializer_list<QWidget*>{flagged_, exposure_, build_, device_, samples_, progress_, speed_})
        addPermanentWidget(widget);

    connect(&session.render(), &LiveRender::changed, this, &StatusBar::follow_session);
    connect(&session, &Session::shown_changed, this, &StatusBar::follow_session);
    connect(&session.program(), &Program::changed, this, &StatusBar::follow_session);
    connect(&session.document(), &Document::standing_changed, this, &StatusBar::follow_session);
    connect(&session, &Session::saved, this, [this](const std::filesystem::path& path) {
        showMessage("  Saved " + shown_text(path.string()), shown_ms);
    });
    connect(&screenshots, &Screenshots::copied, this,
            [this](const QString& text) { showMessage("  " + text, shown_ms); });
    follow_session();
}

void StatusBar::follow_session() {
    const LiveRender& render = session_.render();
    const bool has_scene = render.state() != RenderState::Idle;
    const std::optional<protocol::Hello>& hello = render.device();
    activity_->setText(activity());
    const SharedScene& scene = session_.shown();
    build_->show_text(scene && needs_compiling({}, scene->kernel) ? shown_text(build_name(scene->kernel))
                                                                  : "");
    device_->show_text(has_scene && hello
                           ? shown_text(hello->device).toUpper() + " · " + shown_text(device_name(*hello))
                           : "");

    const int samples = render.picture() ? render.picture()->frame.samples : 0;
    samples_->show_text(has_scene ? QString("%1 / %2 samples").arg(samples).arg(render.total_samples()) : "");
    progress_->setVisible(has_scene);
    progress_->setRange(0, render.total_samples());
    progress_->setValue(samples);
    show_frame(render.picture() ? &*render.picture() : nullptr);
}

void StatusBar::show_frame(const Picture* picture) {
    const protocol::Frame frame = picture != nullptr ? picture->frame : protocol::Frame{};
    const Look look = picture != nullptr ? picture->look : Look{};
    flagged_->show_text(frame.flagged > 0 ? counted(frame.flagged, "pixel") + " flagged" : "");
    exposure_->show_text(look.automatic
                             ? QString("exposure set automatically to %1 stops").arg(look.exposure, 0, 'f', 1)
                             : "");
    exposure_->set_tone(look.exposure != 0 ? Tone::Warning : Tone::Dim);
    speed_->show_text(frame.seconds > 0 ? speed_text(static_cast<double>(frame.rays) / frame.seconds) : "");
}

QString StatusBar::activity() const {
    const LiveRender& render = session_.render();
    QString name = document_name(session_.document());
    const std::string& host = render.command().remote.host;
    if (session_.program().active())
        return name + (host.empty() ? "" : " on " + shown_text(host)) + " · " + session_.program().status();
    if (const UserKernel& kernel = session_.kernel(); !kernel.file().empty())
        name += kernel.stood_in_for() ? " · path tracer in place of " + name_of_file(kernel.file())
                                      : " · " + name_of_file(kernel.file());
    const QString subject =
        name +
        (render.picture()
             ? QString(" · %1×%2 · ").arg(render.picture()->size.width()).arg(render.picture()->size.height())
             : " · ");
    if (!host.empty() && !render.device() && render.state() != RenderState::Idle)
        return subject + (render.state() == RenderState::Failed ? "not connected to " : "connecting to ") +
               shown_text(host);
    switch (render.state()) {
    case RenderState::Running: return subject + (render.build().compiling() ? "compiling" : "rendering");
    case RenderState::Stopped: return subject + "stopped";
    case RenderState::Failed:
        return subject + (render.build().failed() ? "did not compile" : "the render failed");
    case RenderState::Finished:
        return subject + QString("rendered in %1 s").arg(render.picture()->frame.seconds, 0, 'f', 2);
    case RenderState::Idle: break;
    }
    return name;
}

} // namespace raystack::gui
