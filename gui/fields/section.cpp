#include "fields/section.h"

#include "fields/controls.h"
#include "style/label.h"
#include "style/theme.h"

#include <QToolButton>
#include <QVBoxLayout>

namespace raystack::gui {

Section::Section(const QString& heading) {
    auto* body = new QWidget;
    rows_ = new QVBoxLayout(body);
    rows_->setContentsMargins(6, 5, 6, 6);
    rows_->setSpacing(3);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    if (!heading.isEmpty()) {
        auto* fold = new QToolButton;
        fit_for_form(*fold, "section." + heading.toLower());
        fold->setProperty("heading", true);
        fold->setText(heading);
        fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        fold->setIconSize({12, 12});
        fold->setIcon(themed_icon("down"));
        explain(*fold, "Fold or unfold this section");
        connect(fold, &QToolButton::clicked, this, [fold, body] {
            body->setHidden(!body->isHidden());
            fold->setIcon(themed_icon(body->isHidden() ? "next" : "down"));
        });
        column->addWidget(fold);
    }
    column->addWidget(body);
}

QWidget* Section::add_row(const QString& label, QWidget* control, int width) {
    auto* name = new Label("field_label");
    name->setText(label);
    name->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    name->setFixedSize(width, control_height);
    QWidget* row = side_by_side({name, control}, 6);
    row->layout()->setAlignment(name, Qt::AlignTop);
    static_cast<QBoxLayout*>(row->layout())->setStretchFactor(control, 1);
    rows_->addWidget(row);
    return name;
}

void Section::add_wide(QWidget* widget) {
    rows_->addWidget(widget);
}

} // namespace raystack::gui
