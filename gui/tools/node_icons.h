// The nodes that have no surface to be seen or clicked by: lights, cameras and groups.
#pragma once

#include "model/document.h"
#include "tools/projector.h"

namespace raystack::gui {

struct NodeIcon {
    std::size_t node = 0;
    QPointF position;
};

/// Those within `area`: every visible light and camera, and any group that is selected or empty.
std::vector<NodeIcon> place_icons(const Document& document, const Projector& projector, const QRectF& area);

/// The nearest within reach of the point.
std::optional<std::size_t> icon_at(const std::vector<NodeIcon>& icons, QPointF point);

/// With each camera's frustum, and each light's size and direction.
void draw_icons(QPainter& painter, const Document& document, const Projector& projector,
                const std::vector<NodeIcon>& icons);

} // namespace raystack::gui
