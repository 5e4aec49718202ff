#pragma once

#include "model/session.h"
#include "tools/select_tool.h"
#include "views/backdrop.h"
#include "views/observer.h"
#include "views/observer_rays.h"

#include <QWidget>

namespace raystack::gui {

class PublishedModels;

/// The 3D view: the scene in clay, from a free camera or through the scene's own.
class ObserverView : public QWidget {
    Q_OBJECT
public:
    ObserverView(Session& session, const ToolOptions& options);

    const Observer& observer() const { return observer_; }
    SelectTool& tool() { return tool_; }

    /// Of the picture on screen, which may be a moment behind the observer.
    Projector projector() const;

    /// Whether the picture on screen is of the present scene, from the present place, at its full size.
    bool is_current() const;

    /// Leaves the camera's view, if it was in that, from where the camera stands.
    void navigate(const std::function<void(Observer&)>& change);

    void frame_all();
    /// Frames the selected ray instead, if that was chosen after the selected objects.
    void frame_selection();
    void frame_rays();

    const ObserverRays& rays() const { return rays_; }
    bool shows_rays() const { return options_->rays && session_.inspection().ray() != nullptr; }

    bool through_camera() const { return through_camera_; }
    void set_through_camera(bool through);

    /// A camera that would see what this view does, but in the image's shape.
    Viewpoint as_camera() const;

Q_SIGNALS:
    /// It looks from somewhere else, or was shown or hidden.
    void navigated();
    void menu_requested(QPoint global_position);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    enum class Drag { None, Orbit, Pan, Zoom, Compass };

    void follow_inspection();
    bool select_ray_at(QPointF point);
    void paint_rays_alone(QPainter& painter) const;
    void start_scene();
    void frame_geometry();
    void frame(const Box& box);
    void look();
    Viewpoint viewpoint() const;
    QRectF camera_frame() const;
    void draw_labels(QPainter& painter) const;

    Session& session_;
    const ToolOptions& options_;
    Observer observer_;
    SelectTool tool_;
    PublishedModels* models_;
    ObserverRays rays_{session_.inspection()};
    bool ray_is_newer_ = false; ///< than the selection of objects
    bool through_camera_ = false;
    bool unframed_ = false; ///< the scene came while the view had no size to frame it in
    std::optional<Viewpoint> asked_;
    Backdrop backdrop_{*this, [this] { tool_.set_seen(backdrop_.seen()); }};
    Drag drag_ = Drag::None;
    std::optional<QPointF> pointer_;
};

} // namespace raystack::gui
