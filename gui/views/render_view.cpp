#include "views/render_view.h"

#include "analysis/value.h"
#include "style/text.h"
#include "style/theme.h"
#include "views/overlays.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace raystack::gui {
namespace {

QPoint direction_of(int key) {
    switch (key) {
    case Qt::Key_Left: return {-1, 0};
    case Qt::Key_Right: return {1, 0};
    case Qt::Key_Up: return {0, -1};
    case Qt::Key_Down: return {0, 1};
    default: return {};
    }
}

} // namespace

RenderView::RenderView() {
    setMinimumSize(240, 160);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setCursor(Qt::CrossCursor);
}

void RenderView::set_picture(const std::optional<Picture>& picture) {
    picture_ = picture;
    viewport_.set_image_size(picture ? picture->size : QSize(0, 0));
    update();
}

void RenderView::set_marker(std::optional<Pixel> pixel) {
    marker_ = pixel;
    update();
}

void RenderView::set_placeholder(const QString& text) {
    placeholder_ = text;
    update();
}

void RenderView::fit() {
    viewport_.fit();
    update();
}

void RenderView::show_actual_size() {
    viewport_.zoom_to(1 / devicePixelRatioF(), QRectF(rect()).center());
    update();
}

QString RenderView::readout() const {
    const std::optional<Pixel> pixel = cursor_ ? viewport_.pixel_at(*cursor_) : std::nullopt;
    if (!pixel || picture_->frame.preview) return {};
    const Color value = picture_->frame.image->at(pixel->x, pixel->y);
    return QString("%1, %2  %3")
        .arg(pixel->x)
        .arg(pixel->y)
        .arg(shown_text(to_short_text(Float3{value.x, value.y, value.z})));
}

void RenderView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colors::canvas);
    if (!picture_) {
        painter.setPen(colors::dim);
        painter.drawText(rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
        return;
    }
    draw_picture(painter);
    draw_pixel_grid(painter, viewport_);
    painter.setRenderHint(QPainter::Antialiasing);
    if (marker_) {
        draw_marker(painter, viewport_.rect_of(*marker_));
    } else {
        draw_caption(painter, rect(), Qt::AlignHCenter | Qt::AlignBottom,
                     "Click any pixel to see the rays that made it");
    }
    if (const QString text = readout(); !text.isEmpty()) {
        painter.setFont(fixed_font());
        draw_caption(painter, rect(), Qt::AlignLeft | Qt::AlignTop, text);
        draw_caption(painter, rect(), Qt::AlignRight | Qt::AlignTop,
                     QString("%1%").arg(qRound(100 * viewport_.scale() * devicePixelRatioF())));
    }
}

void RenderView::draw_picture(QPainter& painter) const {
    if (picture_->frame.preview) {
        painter.drawImage(viewport_.image_rect(), picture_->shown);
        return;
    }
    const QRect pixels = viewport_.visible_pixels();
    const QRectF target = viewport_.rect_of({pixels.left(), pixels.top()}) |
                          viewport_.rect_of({pixels.right(), pixels.bottom()});
    painter.setRenderHint(QPainter::SmoothPixmapTransform, viewport_.scale() < 2);
    painter.drawImage(target, picture_->shown, pixels);
}

void RenderView::resizeEvent(QResizeEvent* /*event*/) {
    viewport_.set_view_size(size());
}

void RenderView::mousePressEvent(QMouseEvent* event) {
    cursor_ = event->position();
    const bool left = event->button() == Qt::LeftButton;
    if (event->button() == Qt::MiddleButton || (left && event->modifiers().testFlag(Qt::AltModifier))) {
        panning_ = true;
        setCursor(Qt::ClosedHandCursor);
    } else if (const std::optional<Pixel> pixel = viewport_.pixel_at(*cursor_); left && pixel) {
        emit picked(*pixel);
    }
}

void RenderView::mouseMoveEvent(QMouseEvent* event) {
    if (panning_ && cursor_) viewport_.pan(event->position() - *cursor_);
    cursor_ = event->position();
    update();
}

void RenderView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    panning_ = false;
    setCursor(Qt::CrossCursor);
}

void RenderView::wheelEvent(QWheelEvent* event) {
    constexpr double notches_per_doubling = 3;
    const double notches = event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep};
    cursor_ = event->position();
    viewport_.zoom_to(viewport_.scale() * std::exp2(notches / notches_per_doubling), *cursor_);
    update();
}

void RenderView::leaveEvent(QEvent* /*event*/) {
    cursor_.reset();
    update();
}

void RenderView::keyPressEvent(QKeyEvent* event) {
    const QPoint step =
        direction_of(event->key()) * (event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1);
    if (step.isNull() || !picture_) {
        QWidget::keyPressEvent(event);
        return;
    }
    const QSize size = picture_->shown.size();
    Pixel pixel{size.width() / 2, size.height() / 2};
    if (marker_) {
        pixel = {std::clamp(marker_->x + step.x(), 0, size.width() - 1),
                 std::clamp(marker_->y + step.y(), 0, size.height() - 1)};
    }
    viewport_.reveal(pixel);
    emit picked(pixel);
}

} // namespace raystack::gui
