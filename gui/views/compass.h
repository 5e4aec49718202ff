#pragma once

#include "tools/projector.h"

#include <vector>

namespace raystack::gui {

/// The world's axes in a corner of the 3D view. Clicking an end looks from there.
class Compass {
public:
    struct End {
        int axis = 0;
        bool positive = true;
        QPointF position;
        double nearness = 0; ///< from -1, pointing away, to 1
    };

    Compass(const Projector& projector, const QRect& view);

    /// The farthest first.
    const std::vector<End>& ends() const { return ends_; }

    /// Dragging from there orbits.
    bool contains(QPointF point) const;

    /// Null if there is none.
    const End* end_at(QPointF point) const;

    void paint(QPainter& painter, std::optional<QPointF> pointer) const;

private:
    QPointF centre_;
    std::vector<End> ends_;
};

} // namespace raystack::gui
