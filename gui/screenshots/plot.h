#pragma once

#include "screenshots/shot.h"

#include <QPointer>
#include <QWidget>

namespace raystack::gui {

/// One of the window's QCustomPlots.
class Plot {
public:
    static std::vector<Plot> all_in(const QWidget& window);

    /// Null once it has been deleted.
    QWidget* widget() const { return widget_; }

    /// Its accessible name, or else the title of its dock.
    const QString& title() const { return title_; }

    /// False while its panel shows something in its place. Whether the panel is in sight does not matter.
    bool has_content() const;

    /// The image, at twice the plot's size or more, and the drawing. The plot must exist.
    Shot shoot() const;

private:
    explicit Plot(QWidget& widget);

    QPointer<QWidget> widget_;
    QString title_;
};

} // namespace raystack::gui
