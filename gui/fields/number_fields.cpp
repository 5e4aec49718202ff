#include "fields/number_fields.h"

#include "fields/color_picker.h"
#include "fields/controls.h"
#include "fields/number_box.h"
#include "style/swatch.h"
#include "style/theme.h"

#include <QLayout>
#include <QPainter>
#include <QPushButton>

#include <array>

namespace raystack::gui {
namespace {

std::vector<double> components_of(const ParameterValue& value) {
    if (const auto* pair = std::get_if<Vec2>(&value)) return {pair->x, pair->y};
    if (const auto* triple = std::get_if<Vec3>(&value)) return {triple->x, triple->y, triple->z};
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return {static_cast<double>(*whole)};
    return {std::get<float>(value)};
}

ParameterValue with_component(const ParameterValue& value, std::size_t index, double number) {
    if (std::holds_alternative<std::int64_t>(value)) return static_cast<std::int64_t>(number);
    std::vector<double> all = components_of(value);
    all[index] = number;
    const auto at = [&](std::size_t i) { return static_cast<float>(all[i]); };
    if (all.size() == 3) return Vec3{at(0), at(1), at(2)};
    if (all.size() == 2) return Vec2{at(0), at(1)};
    return at(0);
}

/// Filled with its property "color".
class Swatch : public QPushButton {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(underMouse() || hasFocus() ? colors::dim : colors::control);
        painter.setBrush(property("color").value<QColor>());
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    }
};

} // namespace

NumberField::NumberField(const Binding& bound, QWidget* above) : ValueField(bound) {
    constexpr std::array axis_colors{QColor(0xe0, 0x5a, 0x5a), QColor(0x7c, 0xbf, 0x4a),
                                     QColor(0x4f, 0x8f, 0xe8)};
    const bool rgb = bound.declared.type == ValueType::Rgb;
    const QString letters = rgb ? "rgb" : "xyz";
    const std::size_t count = components_of(bound.default_value).size();
    if (above != nullptr) add_line(above);
    QWidget* row = side_by_side({}, 2);
    add_line(row);
    for (std::size_t i = 0; i < count; ++i) {
        const QChar letter = letters[static_cast<int>(i)];
        auto* box = new NumberBox(count == 1 ? bound.id : bound.id + "." + letter, bound.declared);
        if (count > 1) box->mark(rgb ? QChar() : letter.toUpper(), axis_colors.at(i));
        row->layout()->addWidget(box);
        add_control(box);
        boxes_.push_back(box);
        connect(box, &NumberBox::number_entered, this,
                [this, i](double number) { binding().set(with_component(state().value, i, number)); });
        connect(box, &NumberBox::scrubbed, this,
                [this, i](double number) { binding().preview(with_component(state().value, i, number)); });
        connect(box, &NumberBox::scrub_ended, this, [this](bool kept) { binding().end_preview(kept); });
        connect(box, &NumberBox::garbage_entered, this,
                [this](const QString& text) { binding().refuse(text); });
    }
}

void NumberField::interrupt() {
    for (NumberBox* box : boxes_) box->interrupt();
}

void NumberField::follow_state() {
    const std::vector<double> numbers = components_of(state().value);
    for (std::size_t i = 0; i < boxes_.size(); ++i) boxes_[i]->show_number(numbers[i]);
}

ColorField::ColorField(const Binding& bound) : ColorField(bound, new Swatch) {}

ColorField::ColorField(const Binding& bound, QPushButton* swatch)
    : NumberField(bound, swatch), swatch_(swatch) {
    fit_for_form(*swatch_, bound.id);
    add_control(swatch_);
    connect(swatch_, &QPushButton::clicked, this, &ColorField::open_picker);
}

void ColorField::interrupt() {
    NumberField::interrupt();
    if (picker_) picker_->cancel();
}

void ColorField::follow_state() {
    NumberField::follow_state();
    const auto color = std::get<Vec3>(state().value);
    swatch_->setProperty("color", shown_color({color.x, color.y, color.z}));
    swatch_->update();
}

void ColorField::open_picker() {
    picker_ = new ColorPicker(std::get<Vec3>(state().value), this);
    connect(picker_, &ColorPicker::moved, this, [this](Color color) { binding().preview(color); });
    connect(picker_, &ColorPicker::ended, this, [this](bool kept) { binding().end_preview(kept); });
    pop_up(*picker_, *this);
}

} // namespace raystack::gui
