#include "properties/page.h"

#include "properties/scene_panel.h"

#include <QVBoxLayout>

namespace raystack::gui {

Page::Page(Document& document) : document_(document), placeholder_(make_placeholder()), forms_(new QWidget) {
    auto* body = new QWidget;
    for (QWidget* widget : {body, forms_}) {
        auto* column = new QVBoxLayout(widget);
        column->setContentsMargins({});
        column->setSpacing(0);
    }
    auto* column = static_cast<QVBoxLayout*>(body->layout());
    column->addWidget(placeholder_);
    column->addWidget(forms_);
    column->addStretch();
    setWidget(body);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(260);

    connect(&document, &Document::edited, this, &Page::refresh);
    connect(&document.selection(), &Selection::changed, this, &Page::refresh);
}

void Page::append(QWidget* widget) {
    forms_->layout()->addWidget(widget);
}

void Page::refresh() {
    const SharedScene scene = document_.scene(); // outlives a drag that is cancelled meanwhile
    if (!scene || !isVisible()) return;
    const QString instead = show_scene(*scene);
    placeholder_->show_text(instead);
    forms_->setVisible(instead.isEmpty());
}

const Node* Page::active_node(const Scene& scene) const {
    return document_.selection().empty() ? nullptr : find_item(scene.nodes, document_.selection().active());
}

QString Page::several_selected() const {
    const std::size_t count = document_.selection().ids().size();
    return count > 1 ? QString("%1 selected; editing the active one.").arg(count) : QString();
}

void Page::showEvent(QShowEvent* /*event*/) {
    refresh();
}

Label* make_note(const QString& id) {
    auto* note = new Label(id, Tone::Dim);
    note->setAlignment(Qt::AlignCenter);
    note->setWordWrap(true);
    note->setMargin(2);
    note->allow_clipping();
    return note;
}

} // namespace raystack::gui
