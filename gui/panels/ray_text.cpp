#include "panels/ray_text.h"

#include "style/text.h"
#include "style/theme.h"

#include <QStringList>

namespace raystack::gui {

QString kind_of(const TracedRay& ray) {
    if (ray.kind_given) return shown_text(name_of(ray.kind));
    return ray.parent ? "bounce" : "ray";
}

QColor color_of(const TracedRay& ray) {
    return color_of(ray.kind_given || !ray.parent ? ray.kind : RayKind::Unspecified);
}

QString title_of(const TracedRay& ray) {
    return QString("#%1 %2").arg(ray.id).arg(kind_of(ray));
}

QString target_of(const TracedRay& ray) {
    if (ray.t) return shown_text(ray.object.value_or("something"));
    return ray.kind == RayKind::Shadow ? "reaches the light" : "nothing";
}

QString ending_of(const TracedRay& ray) {
    if (ray.end) return shown_text(*ray.end);
    return ray.kind == RayKind::Shadow && ray.t ? "blocked" : "";
}

QString tooltip_of(const TracedRay& ray) {
    QStringList lines{title_of(ray) + ", depth " + QString::number(ray.depth)};
    if (ray.t) lines << "hits " + target_of(ray) + " at t = " + shown_text(to_text(Scalar(*ray.t)));
    if (ray.throughput) lines << "throughput " + shown_text(to_text(*ray.throughput));
    lines << "adds " + shown_text(to_text(ray.contribution));
    if (const QString ending = ending_of(ray); !ending.isEmpty()) lines << "ends: " + ending;
    for (const RayFinding& finding : ray.findings)
        lines << shown_text(finding.message) + " (" + shown_place(finding.site) + ")";
    return plain_tooltip(lines.join('\n'));
}

} // namespace raystack::gui
