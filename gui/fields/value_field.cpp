#include "fields/value_field.h"

#include "fields/controls.h"
#include "fields/number_fields.h"
#include "fields/path_field.h"
#include "fields/plain_fields.h"
#include "fields/reference_field.h"
#include "style/text.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QLineEdit>
#include <QMenu>
#include <QVBoxLayout>

namespace raystack::gui {
namespace {

bool keys_are_in_use() {
    const auto* line = qobject_cast<QLineEdit*>(QApplication::focusWidget());
    return (line != nullptr && !line->isReadOnly()) || QApplication::activePopupWidget() != nullptr ||
           QApplication::activeModalWidget() != nullptr;
}

} // namespace

ValueField::ValueField(Binding binding) : binding_(std::move(binding)), lines_(new QVBoxLayout(this)) {
    setObjectName(binding_.id + ".field");
    lines_->setContentsMargins({});
    lines_->setSpacing(2);
}

void ValueField::add_line(QWidget* line) {
    lines_->addWidget(line);
}

void ValueField::show_state(const FieldState& state) {
    if (!std::exchange(explained_, true) || state.applies != state_.applies) {
        if (!state.applies) interrupt();
        const QString help = shown_text(binding_.declared.help);
        const QString why_not = state.applies ? QString() : shown_text(binding_.declared.condition);
        for (QWidget* control : controls_) explain(*control, help, why_not);
        explain(*this, help, why_not);
    }
    state_ = state;
    follow_state();
}

void ValueField::reset() {
    binding_.set(binding_.default_value);
}

void ValueField::enterEvent(QEnterEvent* /*event*/) {
    backspace_.emplace(
        [this](int key) {
            return key == Qt::Key_Backspace && isEnabled() && !keys_are_in_use() &&
                   !binding_.document.previewing();
        },
        [this](int) { reset(); });
}

void ValueField::leaveEvent(QEvent* /*event*/) {
    backspace_.reset();
}

void ValueField::hideEvent(QHideEvent* /*event*/) {
    backspace_.reset();
}

void ValueField::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Reset to Default\tBackspace", this, &ValueField::reset)->setObjectName("field.reset");
    menu->popup(event->globalPos());
}

ValueField* make_field(const Binding& binding) {
    switch (binding.declared.type) {
    case ValueType::Flag: return new FlagField(binding);
    case ValueType::Integer:
    case ValueType::Number:
    case ValueType::Vector2:
    case ValueType::Vector3: return new NumberField(binding);
    case ValueType::Rgb: return new ColorField(binding);
    case ValueType::Text: return new TextField(binding);
    case ValueType::Choice: return new ChoiceField(binding);
    case ValueType::Path: return new PathField(binding);
    case ValueType::Reference: return new ReferenceField(binding);
    case ValueType::References: break;
    }
    return nullptr;
}

} // namespace raystack::gui
