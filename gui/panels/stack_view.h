#pragma once

#include "model/inspection.h"
#include "model/stack_rows.h"

#include <QWidget>

namespace raystack::gui {

/// Draws the rows of a stack from the bottom up. Empty slots shrink so that the whole capacity stays in view.
class StackView : public QWidget {
    Q_OBJECT
public:
    explicit StackView(Inspection& inspection);

    /// After the inspection's step has changed. It must have a ray.
    void reload();

    const std::vector<StackRow>& rows() const { return rows_; }
    QRect rect_of(std::size_t row) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    const TracedRay* ray_at(QPoint point) const;
    void draw_empty(QPainter& painter, const StackRow& row, const QRectF& box) const;
    void draw_dropped(QPainter& painter, const StackRow& row, const QRectF& box) const;
    void draw_held(QPainter& painter, const StackRow& row, const QRectF& box) const;

    Inspection& inspection_;
    std::vector<StackRow> rows_;
    int empty_rows_ = 0;
};

} // namespace raystack::gui
