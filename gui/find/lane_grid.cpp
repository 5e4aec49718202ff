#include "find/lane_grid.h"

#include "analysis/closeness.h"
#include "find/false_colour.h"
#include "style/text.h"
#include "style/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cstdlib>

namespace raystack::gui {

namespace {

constexpr int lanes_across = 8;
constexpr int lanes_down = Warp::lanes / lanes_across;

std::array<QColor, Warp::lanes> fills_for(const std::array<LaneGrid::Lane, Warp::lanes>& lanes) {
    Layer layer = Layer::blank(Warp::lanes, 1);
    LayerSpec spec;
    for (int lane = 0; lane < Warp::lanes; ++lane) {
        if (const std::optional<WatchedValue>& value = lanes.at(lane).value) {
            spec.name = value->site.name;
            layer.set({lane, 0}, *value);
        }
    }
    std::array<QColor, Warp::lanes> fills;
    for (int lane = 0; const Srgb8& rgb : false_colour(layer, legend_for(layer, spec))) {
        fills.at(lane) = lanes.at(lane).value ? QColor(rgb[0], rgb[1], rgb[2])
                                              : (lanes.at(lane).ran ? colors::header : colors::base);
        ++lane;
    }
    return fills;
}

/// As many of its components as there are lines for.
QString lane_text(const WatchedValue& value, int lines) {
    QStringList parts;
    for (const Scalar& component : value.components) {
        const bool real =
            std::holds_alternative<float>(component) || std::holds_alternative<double>(component);
        parts << (real ? QString::number(*number_of(component), 'g', 3) : shown_text(to_text(component)));
    }
    return parts.size() <= lines ? parts.join('\n') : parts.front() + "…";
}

} // namespace

LaneGrid::LaneGrid() {
    setObjectName("warp.lanes");
    setMinimumSize(240, 72);
    setCursor(Qt::PointingHandCursor);
}

void LaneGrid::show_lanes(std::array<Lane, Warp::lanes> lanes, int own) {
    lanes_ = std::move(lanes);
    fills_ = fills_for(lanes_);
    own_ = own;
    update();
}

void LaneGrid::emphasise(std::uint32_t lanes) {
    emphasised_ = lanes;
    update();
}

QRectF LaneGrid::cell(int lane) const {
    const QSizeF size((width() - 8.0) / lanes_across, (height() - 4.0) / lanes_down);
    const auto [row, column] = std::div(lane, lanes_across);
    return QRectF(QPointF(4 + column * size.width(), 2 + row * size.height()), size)
        .adjusted(1.5, 1.5, -1.5, -1.5);
}

QString LaneGrid::describe(int lane) const {
    const Lane& shown = lanes_.at(lane);
    const QString pixel =
        shown.pixel ? QString(", pixel %1, %2").arg(shown.pixel->x).arg(shown.pixel->y) : "";
    const QString value =
        shown.value ? shown_text(to_text(*shown.value)) : (shown.ran ? "did not come here" : "idle");
    return QString("Lane %1%2: %3").arg(QString::number(lane), pixel, value);
}

bool LaneGrid::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::optional<int> lane = lane_at(help->pos());
    QToolTip::showText(help->globalPos(), lane ? plain_tooltip(describe(*lane)) : QString(), this);
    return true;
}

void LaneGrid::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPixelSize(fontInfo().pixelSize() - 2);
    painter.setFont(small);
    const QFontMetrics metrics = painter.fontMetrics();
    for (int lane = 0; lane < Warp::lanes; ++lane) {
        const QRectF box = cell(lane);
        const bool emphasised = (emphasised_ >> lane & 1) != 0;
        painter.setPen(lane == own_ ? QPen(colors::active, 2.5)
                                    : (emphasised ? QPen(Qt::white, 2) : QPen(Qt::NoPen)));
        painter.setBrush(fills_.at(lane));
        painter.drawRoundedRect(box, 3, 3);

        const Lane& shown = lanes_.at(lane);
        QStringList lines =
            (shown.value ? lane_text(*shown.value, static_cast<int>(box.height()) / metrics.height())
                         : (shown.ran ? "–" : ""))
                .split('\n');
        for (QString& line : lines)
            line = metrics.elidedText(line, Qt::ElideRight, static_cast<int>(box.width()) - 2);
        painter.setPen(qGray(fills_.at(lane).rgb()) > 130 ? colors::gap : colors::text);
        painter.drawText(box, Qt::AlignCenter, lines.join('\n'));
    }
}

void LaneGrid::mousePressEvent(QMouseEvent* event) {
    const std::optional<int> lane = lane_at(event->position());
    if (lane && lanes_.at(*lane).ran && event->button() == Qt::LeftButton) emit chosen(*lane);
}

std::optional<int> LaneGrid::lane_at(QPointF point) const {
    for (int lane = 0; lane < Warp::lanes; ++lane)
        if (cell(lane).contains(point)) return lane;
    return {};
}

} // namespace raystack::gui
