#include "properties/scene_panel.h"

#include "style/label.h"

#include <QVBoxLayout>

namespace raystack::gui {

ScenePanel::ScenePanel(Document& document, const QString& purpose) {
    setAutoFillBackground(true);
    setFocusPolicy(Qt::ClickFocus);
    Label* placeholder = make_placeholder("Open a scene, or start a new one, to " + purpose + ".");
    auto* content = new QWidget;
    column_ = new QVBoxLayout(content);
    column_->setContentsMargins({});
    column_->setSpacing(0);

    auto* either = new QVBoxLayout(this);
    either->setContentsMargins({});
    either->addWidget(placeholder);
    either->addWidget(content);
    const auto follow = [this, &document, placeholder, content] {
        if (content->isAncestorOf(window()->focusWidget())) setFocus();
        content->hide(); // which ends whatever was being done to the last scene
        placeholder->setHidden(document.scene() != nullptr);
        content->setHidden(document.scene() == nullptr);
    };
    connect(&document, &Document::replaced, this, follow);
    follow();
}

Label* make_placeholder(const QString& text) {
    auto* label = new Label("placeholder", Tone::Dim);
    label->setText(text);
    label->setAlignment(Qt::AlignCenter);
    label->setWordWrap(true);
    label->setMargin(20);
    label->allow_clipping();
    return label;
}

} // namespace raystack::gui
