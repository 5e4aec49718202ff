#include "files/banner.h"

#include "style/label.h"
#include "style/theme.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace raystack::gui {

Banner::Banner(const QString& id, const QString& icon) : text_(new Label(id + ".text")) {
    setObjectName(id);
    setProperty("banner", true);
    setAttribute(Qt::WA_StyledBackground);
    auto* mark = new Label(id + ".icon");
    mark->setPixmap(themed_icon(icon).pixmap(16));
    text_->setWordWrap(true);
    text_->allow_clipping();

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 3, 4, 3);
    row->addWidget(mark);
    row->addWidget(text_, 1);
    hide();
}

QPushButton* Banner::add_button(const QString& name, const QString& text, const QString& help,
                                const std::function<void()>& run) {
    auto* button = new QPushButton(text);
    button->setObjectName(objectName() + "." + name);
    button->setToolTip(help);
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, this, run);
    layout()->addWidget(button);
    return button;
}

void Banner::show_text(const QString& text) {
    text_->setText(text);
    setHidden(text.isEmpty());
}

} // namespace raystack::gui
