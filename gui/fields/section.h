#pragma once

#include <QWidget>

class QVBoxLayout;

namespace raystack::gui {

/// Rows of labelled controls, under a heading that folds them away.
class Section : public QWidget {
    Q_OBJECT
public:
    static constexpr int label_width = 108;

    /// With no heading, it is always open.
    explicit Section(const QString& heading = {});

    /// Returns the label.
    QWidget* add_row(const QString& label, QWidget* control, int width = label_width);
    /// Across the whole width.
    void add_wide(QWidget* widget);

private:
    QVBoxLayout* rows_;
};

} // namespace raystack::gui
