#include "window/first_hint.h"

#include "style/label.h"

#include <QHBoxLayout>
#include <QPushButton>
#include <QSettings>

namespace raystack::gui {
namespace {

constexpr const char* dismissed_key = "hint_dismissed";

} // namespace

FirstHint::FirstHint() {
    setObjectName("first_hint");
    setAttribute(Qt::WA_StyledBackground);
    auto* text = new Label("first_hint_text");
    text->setText(
        "Click a pixel of the render to see its rays. Click an object in the 3D view, then press G, R or S "
        "to move it. Middle-drag orbits. F1 lists the keys.");
    text->setWordWrap(true);
    auto* dismiss = new QPushButton("Got it");
    dismiss->setFocusPolicy(Qt::NoFocus);
    connect(dismiss, &QPushButton::clicked, this, [this] {
        QSettings().setValue(dismissed_key, true);
        hide();
    });

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 3, 4, 3);
    row->addWidget(text, 1);
    row->addWidget(dismiss);
    hide();
}

void FirstHint::show_unless_dismissed() {
    setHidden(QSettings().value(dismissed_key).toBool());
}

} // namespace raystack::gui
