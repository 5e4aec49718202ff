#pragma once

#include "model/session.h"
#include "tools/select_tool.h"
#include "views/viewport.h"

#include <QWidget>

namespace raystack::gui {

/// The picture as it converges, to zoom into, and by the chosen tool to probe, select in or mark a region of.
class RenderView : public QWidget {
    Q_OBJECT
public:
    RenderView(Session& session, ToolOptions& options);

    void fit();
    void show_actual_size();
    /// Pans just enough to bring the picked pixel into view.
    void reveal_pick();

    bool magnifies() const { return magnifies_; }
    void set_magnifies(bool on);
    /// Where the pixels around the cursor are shown enlarged. Empty while they are not.
    QRect magnifier_rect() const;

    const Viewport& viewport() const { return viewport_; }
    SelectTool& tool() { return tool_; }
    /// Painted over the picture, and under the picked pixel's marker. It is called again for the magnifier,
    /// with `viewport` at that scale.
    void add_overlay(std::function<void(QPainter&)> paint) { overlays_.push_back(std::move(paint)); }
    /// An image of the picture's size to show in its place, and what to read out for one of its pixels.
    struct Layer {
        QImage image;
        std::function<QString(Pixel)> readout;
    };
    void set_layer(std::optional<Layer> layer);

    /// The coordinates and value of the pixel under the cursor, if any.
    QString readout() const;
    /// The line along the bottom, if any.
    QString advice() const;

Q_SIGNALS:
    void menu_requested(QPoint global_position);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const std::optional<Picture>& picture() const { return session_.picture(); }
    void follow_render();
    void follow_tool();
    void look();
    void mark_region(const QRectF& box);
    /// Without a scene there is nothing to select or to render a part of.
    RenderTool current_tool() const;
    std::optional<Pixel> hovered() const;
    QString why_no_picture() const;
    void draw_picture(QPainter& painter) const;
    void draw_marks(QPainter& painter) const;
    void draw_magnifier(QPainter& painter);
    void draw_region(QPainter& painter) const;
    void draw_captions(QPainter& painter) const;

    Session& session_;
    ToolOptions& options_;
    Viewport viewport_;
    SelectTool tool_;
    std::optional<Viewpoint> asked_;
    std::optional<QPointF> cursor_;
    std::optional<QPointF> region_corner_; ///< while one is dragged out
    RenderTool tool_after_region_ = RenderTool::Probe;
    bool panning_ = false;
    bool magnifies_ = true;
    std::vector<std::function<void(QPainter&)>> overlays_;
    std::optional<Layer> layer_;
};

} // namespace raystack::gui
