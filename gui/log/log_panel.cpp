#include "log/log_panel.h"

#include "fields/controls.h"
#include "log/log_view.h"
#include "style/text.h"

#include <QBoxLayout>
#include <QPushButton>

namespace raystack::gui {

LogPanel::LogPanel(Session& session) : view_(new LogView) {
    setAutoFillBackground(true);
    QPushButton* copy = text_button("log.copy", "Copy");
    QPushButton* clear = text_button("log.clear", "Clear");
    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(6, 3, 6, 3);
    buttons->setSpacing(3);
    buttons->addStretch();
    buttons->addWidget(copy);
    buttons->addWidget(clear);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(view_);
    column->addLayout(buttons);

    const auto follow_lines = [this, copy, clear] {
        const QString why_not = view_->document()->isEmpty() ? "The log is empty." : "";
        explain(*copy, "Copy the selected text, or the whole log.", why_not);
        explain(*clear, "Empty the log.", why_not);
    };
    follow_lines();
    connect(view_, &LogView::textChanged, this, follow_lines);
    connect(copy, &QPushButton::clicked, view_, &LogView::copy_lines);
    connect(clear, &QPushButton::clicked, view_, &LogView::clear_lines);

    connect(&session, &Session::noted, this,
            [this](const QString& text) { view_->add(Severity::Note, text); });
    connect(&session, &Session::warned, this,
            [this](const QString& text) { view_->add(Severity::Warning, text, text); });
    connect(&session, &Session::failed, this,
            [this](const Failure& failure) { view_->add(Severity::Error, message_of(failure)); });
    connect(&session, &Session::opened, this, [this, &session] {
        const std::filesystem::path& path = session.document().path();
        view_->add(Severity::Note, path.empty() ? "Started an unsaved scene" : "Opened " + from_path(path));
    });
    connect(&session, &Session::saved, this, [this](const std::filesystem::path& path) {
        view_->add(Severity::Note, "Saved " + from_path(path));
    });
    connect(&session.render(), &LiveRender::changed, this,
            [this, &session] { follow_render(session.render()); });
}

void LogPanel::follow_render(const LiveRender& render) {
    if (const auto& hello = render.device()) {
        const QString device =
            shown_text(hello->device).toUpper() + " (" + shown_text(device_name(*hello)) + ")";
        const QString why =
            hello->why_not_cuda.empty() ? "" : ". CUDA cannot be used: " + shown_text(hello->why_not_cuda);
        if (std::exchange(device_, device) != device)
            view_->add(Severity::Note, "Rendering on " + device + why);
    }
    const bool finished = render.state() == RenderState::Finished && render.picture();
    if (std::exchange(finished_, finished) || !finished) return;
    const Picture& picture = *render.picture();
    view_->add(Severity::Note,
               QString("Rendered %1×%2 with %3 in %4 s")
                   .arg(picture.size.width())
                   .arg(picture.size.height())
                   .arg(counted(picture.frame.samples, "sample"))
                   .arg(picture.frame.seconds, 0, 'f', 2),
               "render");
}

} // namespace raystack::gui
