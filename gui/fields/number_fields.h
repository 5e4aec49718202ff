#pragma once

#include "fields/value_field.h"

#include <QPointer>

class QPushButton;

namespace raystack::gui {

class ColorPicker;
class NumberBox;

/// A number, or a row of them.
class NumberField : public ValueField {
public:
    /// `above` is a control that comes before the numbers.
    explicit NumberField(const Binding& bound, QWidget* above = nullptr);
    void interrupt() override;

protected:
    void follow_state() override;

private:
    std::vector<NumberBox*> boxes_;
};

/// A swatch that opens a picker, over the linear values.
class ColorField : public NumberField {
public:
    explicit ColorField(const Binding& bound);
    void interrupt() override;

private:
    ColorField(const Binding& bound, QPushButton* swatch);
    void follow_state() override;
    void open_picker();

    QPushButton* swatch_;
    QPointer<ColorPicker> picker_;
};

} // namespace raystack::gui
