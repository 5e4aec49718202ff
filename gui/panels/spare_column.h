#pragma once

#include <QEvent>
#include <QTreeView>

namespace raystack::gui {

/// Hides a column while its view is narrower than `width`, so that the others need not be cut short.
class SpareColumn : public QObject {
public:
    SpareColumn(QTreeView* view, int column, int width)
        : QObject(view), view_(view), column_(column), width_(width) {
        view->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Resize) view_->setColumnHidden(column_, view_->width() < width_);
        return false;
    }

private:
    QTreeView* view_;
    int column_;
    int width_;
};

} // namespace raystack::gui
