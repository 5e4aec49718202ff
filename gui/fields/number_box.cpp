#include "fields/number_box.h"

#include "style/theme.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

#include <cmath>

namespace raystack::gui {

NumberBox::NumberBox(const QString& id, const Declaration& declared)
    : TextBox(id), declared_(declared), format_{declared.type == ValueType::Integer, declared.unit} {
    setCursor(Qt::SizeHorCursor);
    connect(this, &TextBox::left, this, [this] { setCursor(Qt::SizeHorCursor); });
    connect(this, &TextBox::entered, this, [this](const QString& text) {
        if (const std::optional<double> number = parse_number(text, format_))
            emit number_entered(*number);
        else
            emit garbage_entered(text);
    });
}

void NumberBox::mark(QChar letter, const QColor& color) {
    letter_ = letter;
    color_ = color;
}

void NumberBox::show_number(double number) {
    number_ = number;
    show_text(exact_text(number, format_));
}

void NumberBox::interrupt() {
    end_drag(false);
    abandon();
}

void NumberBox::end_drag(bool keep) {
    pointer_x_.reset();
    keys_.reset();
    if (!scrub_) return;
    scrub_.reset();
    emit scrub_ended(keep);
}

void NumberBox::mousePressEvent(QMouseEvent* event) {
    if (typing()) {
        TextBox::mousePressEvent(event);
    } else if (event->button() == Qt::LeftButton) {
        pointer_x_ = event->globalPosition().x();
        keys_.emplace([this] { end_drag(false); });
    } else if (event->button() == Qt::RightButton) {
        end_drag(false);
    }
}

void NumberBox::mouseDoubleClickEvent(QMouseEvent* event) {
    if (typing())
        selectAll();
    else
        mousePressEvent(event);
}

void NumberBox::mouseMoveEvent(QMouseEvent* event) {
    if (typing()) TextBox::mouseMoveEvent(event);
    if (!pointer_x_) return;
    constexpr double slack = 4; // of a click
    const double pixels = event->globalPosition().x() - *pointer_x_;
    if (!scrub_ && std::abs(pixels) < slack) return;
    if (!scrub_) scrub_.emplace(declared_, number_);
    pointer_x_ = event->globalPosition().x();
    const double number = scrub_->move(pixels, event->modifiers());
    if (static_cast<float>(number - number_) != 0) emit scrubbed(number);
}

void NumberBox::mouseReleaseEvent(QMouseEvent* event) {
    if (typing()) TextBox::mouseReleaseEvent(event);
    if (event->button() != Qt::LeftButton) return;
    const bool clicked = pointer_x_ && !scrub_;
    end_drag(true);
    if (clicked) start_typing();
}

void NumberBox::contextMenuEvent(QContextMenuEvent* event) {
    const bool cancelled_a_drag = QGuiApplication::mouseButtons().testFlag(Qt::LeftButton);
    if (!cancelled_a_drag) TextBox::contextMenuEvent(event);
}

void NumberBox::hideEvent(QHideEvent* /*event*/) {
    end_drag(false);
}

QString NumberBox::text_within(int room) const {
    const auto fits = [&](const QString& text) { return fontMetrics().horizontalAdvance(text) <= room; };
    for (const QString& unit : {unit_suffix(format_.unit), QString()})
        for (int decimals = 3; decimals >= (unit.isEmpty() ? 0 : 2); --decimals)
            if (QString text = rounded_text(number_, decimals) + unit; fits(text)) return text;
    return QString::number(number_, 'g', 1);
}

void NumberBox::paintEvent(QPaintEvent* event) {
    if (typing()) {
        TextBox::paintEvent(event);
        return;
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!isEnabled()) painter.setOpacity(0.4);
    QPainterPath outline;
    outline.addRoundedRect(rect(), 4, 4);
    const auto fill_to = [&](double right, const QColor& color) {
        painter.setClipRect(QRectF(0, 0, right, height()));
        painter.fillPath(outline, color);
        painter.setClipping(false);
    };
    fill_to(width(),
            isEnabled() && (underMouse() || hasFocus()) ? colors::control.lighter(120) : colors::control);
    if (declared_.type == ValueType::Number && declared_.range.low == 0 && declared_.range.high == 1)
        fill_to(number_ * width(), colors::accent);
    if (color_.isValid()) fill_to(3, color_);

    QRect room = rect().adjusted(color_.isValid() ? 5 : 3, 0, -3, 0);
    const QString text = text_within(room.width());
    constexpr int letter_width = 11;
    if (!letter_.isNull() && fontMetrics().horizontalAdvance(text) + letter_width + 2 <= room.width()) {
        painter.setPen(colors::dim);
        painter.drawText(room.adjusted(2, 0, 0, 0), Qt::AlignVCenter, letter_);
        room.adjust(letter_width, 0, 0, 0);
    }
    painter.setPen(colors::text);
    painter.drawText(room, Qt::AlignCenter, text);
}

} // namespace raystack::gui
