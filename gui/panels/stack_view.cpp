#include "panels/stack_view.h"

#include "panels/ray_text.h"
#include "style/text.h"
#include "style/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>

namespace raystack::gui {
namespace {

constexpr int margin = 6;
constexpr int gutter = 32; ///< on the left, for the slot numbers
constexpr double lowest_held = 20;
constexpr double lowest_empty = 4;
constexpr double usual_held = 24;
constexpr double tallest = 30;
constexpr double radius = 3;

QString note_of(const StackRow& row, const TracedRay& ray) {
    switch (row.state) {
    case SlotState::Waiting: return "waiting";
    case SlotState::Pushed: return "pushed";
    case SlotState::Coming: return "to be pushed";
    case SlotState::Popped: return "popped";
    default: return ending_of(ray);
    }
}

} // namespace

StackView::StackView(Inspection& inspection) : inspection_(inspection) {
    setMouseTracking(true);
    connect(&inspection, &Inspection::track_changed, this, [this] { rows_.clear(); });
}

void StackView::reload() {
    const RayTree& tree = inspection_.tree();
    const int ray = inspection_.ray()->id;
    rows_ = tree.stack_capacity ? stack_rows(stack_at(*inspection_.track(), tree, inspection_.step()),
                                             *tree.stack_capacity, tree.rays[bounce_of(tree, ray)].step)
                                : chain_rows(tree, ray);
    empty_rows_ = static_cast<int>(std::ranges::count(rows_, SlotState::Empty, &StackRow::state));
    const int held_rows = static_cast<int>(rows_.size()) - empty_rows_;
    setMinimumHeight(qRound(held_rows * lowest_held + empty_rows_ * lowest_empty) + 2 * margin);
    update();
}

QRect StackView::rect_of(std::size_t row) const {
    const double room = height() - 2 * margin;
    const auto count = static_cast<double>(rows_.size());
    const double held_rows = count - empty_rows_;
    const double affordable = (room - empty_rows_ * lowest_empty) / std::max(held_rows, 1.0);
    const double held = std::min(std::clamp(room / count, usual_held, tallest), affordable);
    const double empty = std::min((room - held_rows * held) / std::max(empty_rows_, 1), held);

    // Empty slots lie between those that are held and a dropped push, and never occur with the latter.
    const auto edge = [&](double below) {
        const double held_below = std::min(below, held_rows);
        return qRound(height() - margin - held_below * held - (below - held_below) * empty);
    };
    const int top = edge(static_cast<double>(row + 1));
    return {gutter, top, width() - gutter - 10, edge(static_cast<double>(row)) - top};
}

bool StackView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const TracedRay* ray = ray_at(help->pos());
    QToolTip::showText(help->globalPos(), ray != nullptr ? tooltip_of(*ray) : QString(), this);
    return true;
}

void StackView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colors::base);
    painter.setRenderHint(QPainter::Antialiasing);
    int numbered_top = height() + fontMetrics().height();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const StackRow& row = rows_[i];
        const QRect slot = rect_of(i);
        const QRectF box = QRectF(slot).adjusted(0.5, 1.5, -0.5, slot.height() > 12 ? -1.5 : -0.5);
        if (row.state == SlotState::Dropped) {
            draw_dropped(painter, row, box);
            continue;
        }
        row.state == SlotState::Empty ? draw_empty(painter, row, box) : draw_held(painter, row, box);

        // Thin slots are numbered as closely as the digits allow.
        const QRect digits(0, slot.center().y() - 5, gutter - 7, 12);
        if (digits.bottom() >= numbered_top) continue;
        numbered_top = digits.top();
        painter.setPen(row.state == SlotState::Empty ? colors::faint : colors::dim);
        painter.drawText(digits, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                         QString::number(row.number));
    }
}

void StackView::draw_empty(QPainter& painter, const StackRow& row, const QRectF& box) const {
    painter.setPen(colors::control);
    painter.setBrush(colors::canvas);
    painter.drawRoundedRect(box, radius, radius);
    if (box.height() < fontMetrics().height()) return;
    painter.setPen(colors::faint);
    painter.drawText(box.adjusted(12, 0, 0, 0), Qt::AlignVCenter,
                     row.count == 1 ? "empty" : counted(row.count, "empty slot"));
}

void StackView::draw_dropped(QPainter& painter, const StackRow& row, const QRectF& box) const {
    painter.setPen(QPen(colors::bad, 1, Qt::DashLine));
    painter.setBrush(with_alpha(colors::bad, 36));
    painter.drawRoundedRect(box.adjusted(0, 0, 0, -3), radius, radius);
    painter.setPen(QPen(colors::bad, 2));
    painter.drawLine(QLineF(8, box.bottom() + 0.5, width() - 4, box.bottom() + 0.5));
    painter.drawText(box.adjusted(12, 0, 0, -3), Qt::AlignVCenter,
                     "overflow: " + counted(row.count, "ray") + " dropped");
}

void StackView::draw_held(QPainter& painter, const StackRow& row, const QRectF& box) const {
    const TracedRay* ray = row.ray ? &inspection_.tree().rays[*row.ray] : nullptr;
    const QColor ink = ray != nullptr ? color_of(*ray) : colors::dim;
    const bool current = row.state == SlotState::Current || row.state == SlotState::Popped;
    const bool ahead = row.state == SlotState::Coming || row.state == SlotState::Later;
    painter.setPen(current ? QPen(colors::active)
                           : QPen(with_alpha(ink, 130), 1, ahead ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(current ? colors::selection : with_alpha(ink, ahead ? 10 : 44));
    painter.drawRoundedRect(box, radius, radius);

    QRectF text = box.adjusted(12, 0, -8, 0);
    painter.setPen(ink);
    painter.drawText(text, Qt::AlignVCenter, ray != nullptr ? title_of(*ray) : "never traced");
    if (ray == nullptr) return;
    const QString note = note_of(row, *ray);
    painter.setPen(colors::dim);
    painter.drawText(text, Qt::AlignVCenter | Qt::AlignRight, note);
    text.adjust(fontMetrics().horizontalAdvance("#000 shadow "), 0,
                -fontMetrics().horizontalAdvance(note + "  "), 0);
    painter.setPen(row.state == SlotState::Later ? colors::dim : colors::text);
    painter.drawText(text, Qt::AlignVCenter,
                     fontMetrics().elidedText(target_of(*ray), Qt::ElideRight, qRound(text.width())));
}

void StackView::mousePressEvent(QMouseEvent* event) {
    const TracedRay* ray = ray_at(event->pos());
    if (ray != nullptr && event->button() == Qt::LeftButton) inspection_.select_ray(ray->id);
}

void StackView::mouseMoveEvent(QMouseEvent* event) {
    setCursor(ray_at(event->pos()) != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

const TracedRay* StackView::ray_at(QPoint point) const {
    for (std::size_t i = 0; i < rows_.size(); ++i)
        if (rows_[i].ray && rect_of(i).contains(point)) return &inspection_.tree().rays[*rows_[i].ray];
    return nullptr;
}

} // namespace raystack::gui
