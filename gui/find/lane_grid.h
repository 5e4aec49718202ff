#pragma once

#include "find/warp.h"

#include <QWidget>

namespace raystack::gui {

/// A warp as four rows of eight cells, each coloured by its lane's value.
class LaneGrid : public QWidget {
    Q_OBJECT

public:
    struct Lane {
        bool ran = false;
        std::optional<Pixel> pixel;
        std::optional<WatchedValue> value;
    };

    LaneGrid();
    void show_lanes(std::array<Lane, Warp::lanes> lanes, int own);
    /// Outlines those lanes; a bit for each.
    void emphasise(std::uint32_t lanes);

    QRectF cell(int lane) const;
    /// The lane, its pixel and its exact value.
    QString describe(int lane) const;
    QSize sizeHint() const override { return {320, 120}; }

Q_SIGNALS:
    void chosen(int lane);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    std::optional<int> lane_at(QPointF point) const;

    std::array<Lane, Warp::lanes> lanes_;
    std::array<QColor, Warp::lanes> fills_;
    int own_ = 0;
    std::uint32_t emphasised_ = 0;
};

} // namespace raystack::gui
