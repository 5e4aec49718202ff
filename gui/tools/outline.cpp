#include "tools/outline.h"

#include "style/theme.h"

#include <algorithm>
#include <cmath>

namespace raystack::gui {
namespace {

/// For each of the seen scene's nodes, its outline's colour, or 0. Entry 0 is for a miss.
std::vector<QRgb> inks_of(const Scene& seen, const Document& document) {
    const SceneIndex& index = document.index();
    const std::vector<Node>& nodes = document.scene()->nodes;
    const std::vector<bool> selected = index.subtrees_of(document.selection().ids());
    const std::vector<bool> active = index.subtrees_of(std::vector{document.selection().active()});
    std::vector<QRgb> inks(seen.nodes.size() + 1);
    for (std::size_t i = 0; i < seen.nodes.size(); ++i) {
        const bool unmoved = i < nodes.size() && nodes[i].id == seen.nodes[i].id;
        const std::optional<std::size_t> node = unmoved ? i : index.find(seen.nodes[i].id);
        if (node && selected[*node]) inks[i + 1] = (active[*node] ? colors::active : colors::selected).rgb();
    }
    return inks;
}

/// Draws a level or upright line with soft edges and round ends. Where two meet, the stronger stays.
void stroke(QImage& image, const QRectF& line, double half_width, QRgb ink) {
    const double reach = half_width + 0.5;
    const QRect patch = line.adjusted(-reach, -reach, reach, reach).toAlignedRect() & image.rect();
    for (int y = patch.top(); y <= patch.bottom(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(image.scanLine(y));
        const double down = std::max({line.top() - y - 0.5, y + 0.5 - line.bottom(), 0.0});
        for (int x = patch.left(); x <= patch.right(); ++x) {
            const double across = std::max({line.left() - x - 0.5, x + 0.5 - line.right(), 0.0});
            const auto alpha =
                static_cast<int>(255 * std::min(reach - std::sqrt(across * across + down * down), 1.0));
            if (alpha > qAlpha(row[x]))
                row[x] = qPremultiply(qRgba(qRed(ink), qGreen(ink), qBlue(ink), alpha));
        }
    }
}

} // namespace

QImage outline_of(const Seen& seen, const Document& document, const QRectF& frame, QSize view,
                  double pixel_ratio) {
    if (document.selection().empty()) return {};
    const Sight& sight = *seen.sight;
    const std::vector<QRgb> inks = inks_of(*seen.scene, document);
    const QPointF origin = frame.topLeft() * pixel_ratio;
    const QSizeF cell(frame.width() * pixel_ratio / sight.width, frame.height() * pixel_ratio / sight.height);

    QImage outline;
    const auto part = [&](std::int32_t one, std::int32_t other, int x, int y, QSizeF extent) {
        const QRgb ink = std::max(inks.at(one + 1), inks.at(other + 1));
        if (ink == 0) return;
        if (outline.isNull()) {
            outline = QImage(view * pixel_ratio, QImage::Format_ARGB32_Premultiplied);
            outline.setDevicePixelRatio(pixel_ratio);
            outline.fill(0);
        }
        stroke(outline, {origin + QPointF(x * cell.width(), y * cell.height()), extent}, 0.7 * pixel_ratio,
               ink);
    };
    for (int y = 0; y < sight.height; ++y) {
        const std::int32_t* row = &sight.node[static_cast<std::size_t>(y) * sight.width];
        const std::int32_t* above = y > 0 ? row - sight.width : row;
        for (int x = 0; x < sight.width; ++x) {
            if (row[x] != above[x]) part(row[x], above[x], x, y, {cell.width(), 0});
            if (x > 0 && row[x] != row[x - 1]) part(row[x], row[x - 1], x, y, {0, cell.height()});
        }
    }
    return outline;
}

} // namespace raystack::gui
