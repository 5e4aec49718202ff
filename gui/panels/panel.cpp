#include "panels/panel.h"

#include "style/label.h"

#include <QStackedLayout>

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
    connect(&inspection, &Inspection::track_changed, this, &Panel::choose_page);
    choose_page();
}

void Panel::choose_page() {
    const bool has_capture = inspection_.capture() != nullptr;
    const bool ready = needs_ == Needs::Capture ? has_capture : inspection_.ray() != nullptr;
    placeholder_->setText(has_capture
                              ? "The capture holds no rays for this sample. Choose another in the Ray Tree."
                              : invitation_);
    pages_->setCurrentWidget(ready ? content_ : placeholder_);
}

} // namespace raystack::gui
