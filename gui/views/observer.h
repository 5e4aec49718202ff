#pragma once

#include "bvh/box.h"
#include "scene/scene.h"

#include <QPointF>
#include <QString>
#include <glm/mat4x4.hpp>

#include <algorithm>

namespace raystack::gui {

/// The 3D view's free camera: a turntable about a pivot, with +Y up.
class Observer {
public:
    static constexpr float fov = 40;

    /// Degrees: about +Y from the front view, and up from the horizon.
    struct Angles {
        double heading = 0;
        double elevation = 0;

        bool operator==(const Angles&) const = default;
    };

    /// The view from the positive or negative end of an axis.
    static Angles along(int axis, bool positive);

    Transform transform() const;
    Camera camera() const;
    const glm::dvec3& pivot() const { return pivot_; }
    double distance() const { return distance_; }
    const Angles& angles() const { return angles_; }
    bool orthographic() const { return orthographic_ || squared_; }

    /// The axis that it looks exactly along, if any.
    std::optional<int> axis() const;

    /// "Front Orthographic", "User Perspective".
    QString title() const;

    void orbit(const Angles& by);

    /// Drags the scene by that share of the view's height.
    void pan(QPointF by);

    /// Multiplies the distance, keeping in place what is at that offset from the middle, in view heights.
    void zoom(double factor, QPointF anchor);

    /// Takes a view along an axis, which is orthographic until the next orbit.
    void square_up(const Angles& angles);
    void turn_round();
    void toggle_projection();

    /// `aspect` is the view's width over its height.
    void frame(const Box& box, double aspect);

    /// Stands where a camera does, with the pivot that far ahead of it. A roll is lost.
    void stand_at(const glm::dmat4& to_world, double distance);

    /// An orthographic view stands far enough back that nothing of this size lies behind it.
    void widen_reach(double size) { scene_size_ = std::max(scene_size_, size); }

private:
    glm::dmat3 axes() const;
    double view_height() const;
    void set_distance(double distance);

    glm::dvec3 pivot_{0};
    double distance_ = 14;
    Angles angles_{35, 25};
    bool orthographic_ = false;
    bool squared_ = false;
    double scene_size_ = 0;
};

} // namespace raystack::gui
