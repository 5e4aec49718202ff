// The small controls along the top of a panel.
#pragma once

#include <QStringList>

class QCheckBox;
class QComboBox;
class QHBoxLayout;
class QSplitter;
class QWidget;

namespace raystack::gui {

QComboBox* make_choice(const QString& id, const QString& tooltip, const QStringList& entries = {});
QCheckBox* make_tick_box(const QString& id, const QString& text, const QString& tooltip);

/// A null widget is a gap that takes the spare room.
QHBoxLayout* make_control_row(std::initializer_list<QWidget*> widgets);

/// Puts the row above the widgets, of which the last takes the spare room.
void lay_out_panel(QWidget& content, QHBoxLayout* row, std::initializer_list<QWidget*> widgets);

/// One above the other, or side by side where there is too little height for that.
QSplitter* make_chart_and_table(QWidget* chart, QWidget* table);

} // namespace raystack::gui
