#include "panels/panel.h"

#include "style/label.h"
#include "style/text.h"

#include <QDockWidget>
#include <QEvent>
#include <QStackedLayout>

#include <utility>

namespace raystack::gui {

Panel::Panel(Inspection& inspection, Needs needs, QString invitation)
    : inspection_(inspection), needs_(needs), invitation_(std::move(invitation)),
      pages_(new QStackedLayout(this)), placeholder_(new Label("placeholder", Tone::Dim)),
      content_(new QWidget) {
    setAutoFillBackground(true);
    placeholder_->setAlignment(Qt::AlignCenter);
    placeholder_->setWordWrap(true);
    placeholder_->setMargin(20);
    pages_->addWidget(placeholder_);
    pages_->addWidget(content_);
    const auto note = [this](Change change) { pending_ = std::max(pending_.value_or(change), change); };
    connect(&inspection, &Inspection::capture_changed, this, [note] { note(Change::Capture); });
    connect(&inspection, &Inspection::track_changed, this, [this, note] {
        note(Change::Track);
        if (!refresh_) catch_up();
    });
    connect(&inspection, &Inspection::ray_changed, this, [note] { note(Change::Ray); });
    connect(&inspection, &Inspection::step_changed, this, [this] {
        if (refresh_) request_refresh(Change::Step);
    });
    catch_up();
}

/// Qt keeps a dock whose tab is not in front visible, and moves it out of the window.
bool Panel::in_sight() const {
    const auto* dock = qobject_cast<const QDockWidget*>(parentWidget());
    return isVisible() && (dock == nullptr || dock->isFloating() || dock->geometry().right() >= 0);
}

void Panel::refresh_with(std::function<QString(Change)> refresh) {
    refresh_ = std::move(refresh);
    request_refresh(Change::Capture);
}

void Panel::request_refresh(Change change) {
    pending_ = std::max(pending_.value_or(change), change);
    catch_up();
}

bool Panel::event(QEvent* event) {
    if (event->type() == QEvent::ParentChange && parent() != nullptr) parent()->installEventFilter(this);
    if (event->type() == QEvent::Show && refresh_) catch_up();
    return QWidget::event(event);
}

bool Panel::eventFilter(QObject* watched, QEvent* event) {
    if (watched == parent() && event->type() == QEvent::Move && refresh_)
        QMetaObject::invokeMethod(this, &Panel::catch_up, Qt::QueuedConnection); // once it has its size too
    return false;
}

QString Panel::lack() const {
    if (needs_ == Needs::Nothing) return {};
    if (inspection_.capture() == nullptr) return invitation_;
    if (needs_ == Needs::Capture) return {};
    if (inspection_.track() == nullptr) return "No thread was chosen, so the capture holds only findings.";
    const SampleView samples = inspection_.samples();
    const QString noun = shown_text(samples.noun());
    if (!samples.is_loaded(inspection_.track_index()))
        return "The capture holds this sample's value, but not its steps.";
    if (needs_ == Needs::Ray && inspection_.ray() == nullptr) return "This " + noun + " traced no rays.";
    return inspection_.stop() == nullptr ? "This " + noun + " recorded nothing." : "";
}

void Panel::catch_up() {
    if (!pending_) return;
    QString notice = lack();
    const bool waits = refresh_ && !in_sight();
    if (notice.isEmpty() && !waits) {
        const Change change = *std::exchange(pending_, {});
        if (refresh_) {
            pages_->setCurrentWidget(content_);
            notice = refresh_(change);
        }
    }
    placeholder_->setText(notice);
    pages_->setCurrentWidget(notice.isEmpty() && !waits ? content_ : placeholder_);
}

} // namespace raystack::gui
