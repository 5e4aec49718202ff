#pragma once

#include "panels/panel.h"

class QCPItemStraightLine;
class QCustomPlot;

namespace raystack::gui {

/// Plots red, green and blue throughput by bounce, along the path through the selected ray.
class ThroughputPanel : public Panel {
    Q_OBJECT
public:
    explicit ThroughputPanel(Inspection& inspection);

    QWidget* plot() const;

    /// The rays that are plotted, from the camera's on.
    const std::vector<int>& path() const { return path_; }

    /// Where in `plot` that bounce lies, counted from 1.
    QPoint position_of(int bounce) const;
    int marked_bounce() const;

private:
    void add_graphs();
    void show_ray();
    void select_nearest(QPointF position);

    QCustomPlot* plot_;
    QCPItemStraightLine* marker_;
    std::vector<int> path_;
};

} // namespace raystack::gui
