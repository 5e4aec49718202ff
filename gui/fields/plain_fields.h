// The fields that are one ordinary control.
#pragma once

#include "fields/value_field.h"

class QCheckBox;

namespace raystack::gui {

class ChoiceBox;
class TextBox;

class FlagField : public ValueField {
public:
    explicit FlagField(const Binding& bound);

private:
    void follow_state() override;

    QCheckBox* box_;
};

class ChoiceField : public ValueField {
public:
    explicit ChoiceField(const Binding& bound);

private:
    void follow_state() override;

    ChoiceBox* box_;
};

/// A name. While it is empty, the subject's id stands in.
class TextField : public ValueField {
public:
    explicit TextField(const Binding& bound);
    void interrupt() override;

private:
    void follow_state() override;

    TextBox* box_;
};

} // namespace raystack::gui
