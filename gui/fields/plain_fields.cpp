#include "fields/plain_fields.h"

#include "fields/controls.h"
#include "fields/text_box.h"
#include "style/text.h"

#include <QCheckBox>

#include <algorithm>

namespace raystack::gui {

FlagField::FlagField(const Binding& bound)
    : ValueField(bound), box_(new QCheckBox(shown_text(bound.declared.label))) {
    fit_for_form(*box_, bound.id);
    add_line(box_);
    add_control(box_);
    connect(box_, &QCheckBox::clicked, this, [this](bool checked) {
        binding().set(checked);
        follow_state();
    });
}

void FlagField::follow_state() {
    box_->setChecked(std::get<bool>(state().value));
}

ChoiceField::ChoiceField(const Binding& bound) : ValueField(bound), box_(new ChoiceBox(bound.id)) {
    for (const std::string_view choice : bound.declared.choices) box_->addItem(capitalised(choice));
    add_line(box_);
    add_control(box_);
    connect(box_, &QComboBox::activated, this, [this](int index) {
        binding().set(std::string(binding().declared.choices.at(index)));
        follow_state();
    });
}

void ChoiceField::follow_state() {
    const auto& choices = binding().declared.choices;
    const std::string_view choice = std::get<std::string>(state().value);
    box_->setCurrentIndex(static_cast<int>(std::ranges::find(choices, choice) - choices.begin()));
}

TextField::TextField(const Binding& bound) : ValueField(bound), box_(new TextBox(bound.id)) {
    add_line(box_);
    add_control(box_);
    connect(box_, &TextBox::entered, this,
            [this](const QString& text) { binding().set(text.trimmed().toStdString()); });
}

void TextField::interrupt() {
    box_->abandon();
}

void TextField::follow_state() {
    const auto& text = std::get<std::string>(state().value);
    box_->show_text(QString::fromStdString(text.empty() ? binding().subject.id : text));
}

} // namespace raystack::gui
