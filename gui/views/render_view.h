#pragma once

#include "views/viewport.h"
#include "worker/picture.h"

#include <QWidget>

namespace raystack::gui {

/// The picture as it converges, to zoom into and pick pixels from.
class RenderView : public QWidget {
    Q_OBJECT
public:
    RenderView();

    void set_picture(const std::optional<Picture>& picture);
    void set_marker(std::optional<Pixel> pixel);

    /// Shown while there is no picture.
    void set_placeholder(const QString& text);

    void fit();
    void show_actual_size();

    const Viewport& viewport() const { return viewport_; }

    /// The coordinates and value of the pixel under the cursor, if any.
    QString readout() const;

Q_SIGNALS:
    void picked(raystack::Pixel pixel);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void draw_picture(QPainter& painter) const;

    std::optional<Picture> picture_;
    std::optional<Pixel> marker_;
    QString placeholder_;
    Viewport viewport_;
    std::optional<QPointF> cursor_;
    bool panning_ = false;
};

} // namespace raystack::gui
