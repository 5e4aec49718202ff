#pragma once

#include "bvh/box.h"
#include "model/inspection.h"
#include "render/sight.h"
#include "tools/projector.h"

namespace raystack::gui {

/// Of each kind, in a backdrop.
constexpr std::size_t most_outlined_shapes = 5000;

/// The inspected rays, as the 3D view draws them.
class ObserverRays {
public:
    struct Segment {
        int track = 0;
        int ray = 0;
        glm::dvec3 from, to;
        QColor ink;
        bool shadow = false;
        bool hits = false;
        bool faulty = false;
        std::optional<glm::dvec3> normal;
        std::optional<glm::dvec3> light; ///< where a blocked shadow ray was going
    };

    explicit ObserverRays(const Inspection& inspection) : inspection_(inspection) {}

    /// After the inspection's track has changed.
    void forget() { segments_.reset(); }
    void set_other_samples(bool shown);

    /// The selected track's come last.
    const std::vector<Segment>& segments() const;

    /// Of the selected ray, or of its track's.
    Box bounds(bool selected_only) const;

    const Segment* segment_at(QPointF point, const Projector& projector) const;

    /// `sight`, which may be null, is what `projector` sees; it tells which parts are hidden.
    void paint(QPainter& painter, const Projector& projector, const Sight* sight) const;

private:
    void add_track(int track, const RayTree& tree) const;
    void paint_segment(QPainter& painter, const Projector& projector, const Sight* sight,
                       const Segment& segment) const;
    void paint_key(QPainter& painter) const;
    bool is_selected(const Segment& segment) const;

    const Inspection& inspection_;
    bool other_samples_ = false;
    mutable std::optional<std::vector<Segment>> segments_;
};

/// A program's own spheres and triangles, in outline.
void draw_outlines(QPainter& painter, const Projector& projector, const raystack::Backdrop& backdrop);

} // namespace raystack::gui
