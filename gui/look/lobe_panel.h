#pragma once

#include "look/lobe.h"
#include "model/session.h"
#include "panels/panel.h"

namespace raystack::gui {

/// A polar plot of a lobe. The radius goes by the square root, so that a highlight leaves the rest visible.
class LobeView : public QWidget {
    Q_OBJECT
public:
    LobeView();

    void show_lobe(Lobe lobe, int selected_ray);
    const Lobe& lobe() const { return lobe_; }

    /// `reach` is 1 on the outermost ring.
    QPointF position_of(double angle, double reach) const;

Q_SIGNALS:
    void ray_clicked(int ray);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void draw_grid(QPainter& painter) const;
    void draw_curve(QPainter& painter, const std::vector<double>& values) const;
    void draw_key(QPainter& painter) const;

    Lobe lobe_;
    int selected_ray_ = 0;
    bool two_sided_ = false;
    double peak_ = 0;
};

/// How the surface at the selected hit scatters, with the directions that were taken from it.
class LobePanel : public Panel {
    Q_OBJECT
public:
    explicit LobePanel(Session& session);
};

} // namespace raystack::gui
