#include "tools/outline.h"

#include "style/theme.h"

#include <algorithm>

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

} // namespace

QImage outline_of(const Seen& seen, const Document& document, int width) {
    if (document.selection().empty()) return {};
    const Sight& sight = *seen.sight;
    const std::vector<QRgb> inks = inks_of(*seen.scene, document);

    QImage outline;
    const auto dab = [&](int x, int y, QRgb ink) {
        if (outline.isNull()) {
            outline = QImage(sight.width, sight.height, QImage::Format_ARGB32_Premultiplied);
            outline.fill(0);
        }
        const QRect patch =
            QRect(x + 1 - (width + 1) / 2, y + 1 - (width + 1) / 2, width, width) & outline.rect();
        for (int row = patch.top(); row <= patch.bottom(); ++row)
            std::fill_n(reinterpret_cast<QRgb*>(outline.scanLine(row)) + patch.left(), patch.width(), ink);
    };
    for (int y = 0; y < sight.height; ++y) {
        const std::int32_t* row = &sight.node[static_cast<std::size_t>(y) * sight.width];
        const std::int32_t* next_row = y + 1 < sight.height ? row + sight.width : row;
        for (int x = 0; x < sight.width; ++x) {
            const std::int32_t here = row[x];
            const std::int32_t other = next_row[x] != here || x + 1 == sight.width ? next_row[x] : row[x + 1];
            if (other == here) continue;
            if (const QRgb ink = std::max(inks.at(here + 1), inks.at(other + 1)); ink != 0) dab(x, y, ink);
        }
    }
    return outline;
}

} // namespace raystack::gui
