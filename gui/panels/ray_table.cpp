#include "panels/ray_table.h"

#include "panels/ray_text.h"
#include "style/swatch.h"
#include "style/text.h"
#include "style/theme.h"

#include <algorithm>

namespace raystack::gui {
namespace {

QString text_of(const TracedRay& ray, int column) {
    switch (column) {
    case RayTable::Ray: return title_of(ray);
    case RayTable::Depth: return QString::number(ray.depth);
    case RayTable::Object: return target_of(ray);
    case RayTable::Distance: return ray.t ? shown_text(to_short_text(*ray.t)) : "";
    case RayTable::Contribution: return ray.contribution != Float3{} ? compact_text(ray.contribution) : "";
    default: return ending_of(ray);
    }
}

QColor ink_of(const TracedRay& ray, int column) {
    switch (column) {
    case RayTable::Ray: return color_of(ray);
    case RayTable::Object: return ray.t ? colors::text : colors::dim;
    case RayTable::Contribution: return colors::text;
    case RayTable::End: return ray.findings.empty() ? colors::dim : colors::bad;
    default: return colors::dim;
    }
}

} // namespace

void RayTable::reload() {
    beginResetModel();
    rows_ = tree_rows(inspection_.tree());
    lanes_ = rows_.empty() ? 1 : std::ranges::max(rows_, {}, &TreeRow::lane).lane + 1;
    endResetModel();
}

int RayTable::row_of(int ray) const {
    return static_cast<int>(std::ranges::find(rows_, ray, &TreeRow::ray) - rows_.begin());
}

int RayTable::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int RayTable::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : Count;
}

QVariant RayTable::data(const QModelIndex& index, int role) const {
    // The inspection changes, and tells other panels, before this table is reloaded.
    if (!index.isValid() || rows_.size() != inspection_.tree().rays.size()) return {};
    const TracedRay& ray = ray_at(index.row());
    const int column = index.column();
    switch (role) {
    case Qt::DisplayRole: return text_of(ray, column);
    case Qt::ForegroundRole: return ink_of(ray, column);
    case Qt::ToolTipRole: return tooltip_of(ray);
    case Qt::FontRole: return column == Distance || column == Contribution ? fixed_font() : QVariant();
    case Qt::DecorationRole:
        if (column == Contribution && ray.contribution != Float3{})
            return swatch(shown_color(ray.contribution));
        if (column == Object && !ray.findings.empty()) return themed_icon("error");
        return {};
    default: return {};
    }
}

QVariant RayTable::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    constexpr std::array titles = {"  Ray", "Depth", "Object", "t", "Contribution", "End"};
    return role == Qt::DisplayRole ? titles.at(section) : QVariant();
}

} // namespace raystack::gui
