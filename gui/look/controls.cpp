#include "look/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSplitter>
#include <QVBoxLayout>

namespace raystack::gui {
namespace {

class TurningSplitter : public QSplitter {
protected:
    void resizeEvent(QResizeEvent* event) override {
        const Qt::Orientation wanted = height() < 230 && width() > 480 ? Qt::Horizontal : Qt::Vertical;
        if (wanted != orientation()) {
            setOrientation(wanted);
            setSizes({1000, 1000});
        }
        QSplitter::resizeEvent(event);
    }
};

} // namespace

QComboBox* make_choice(const QString& id, const QString& tooltip, const QStringList& entries) {
    auto* choice = new QComboBox;
    choice->setObjectName(id);
    choice->setToolTip(tooltip);
    choice->addItems(entries);
    choice->setMaxVisibleItems(20);
    if (entries.isEmpty()) {
        choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        choice->setMinimumContentsLength(9);
    }
    return choice;
}

QCheckBox* make_tick_box(const QString& id, const QString& text, const QString& tooltip) {
    auto* box = new QCheckBox(text);
    box->setObjectName(id);
    box->setToolTip(tooltip);
    return box;
}

QHBoxLayout* make_control_row(std::initializer_list<QWidget*> widgets) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 4, 8, 4);
    row->setSpacing(8);
    for (QWidget* widget : widgets) widget != nullptr ? row->addWidget(widget) : row->addStretch();
    return row;
}

void lay_out_panel(QWidget& content, QHBoxLayout* row, std::initializer_list<QWidget*> widgets) {
    auto* column = new QVBoxLayout(&content);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(row);
    for (QWidget* widget : widgets) column->addWidget(widget);
    column->setStretch(column->count() - 1, 1);
}

QSplitter* make_chart_and_table(QWidget* chart, QWidget* table) {
    auto* splitter = new TurningSplitter;
    splitter->setOrientation(Qt::Vertical);
    splitter->addWidget(chart);
    splitter->addWidget(table);
    splitter->setSizes({1000, 1000});
    return splitter;
}

} // namespace raystack::gui
