#include "fields/form.h"

#include "style/text.h"

#include <QHideEvent>
#include <QVBoxLayout>

namespace raystack::gui {
namespace {

/// Without the words that its heading or its control says already.
QString short_label(const Declaration& declared) {
    if (declared.type == ValueType::Flag) return {};
    QString label = shown_text(declared.label);
    if (declared.refers_to == ItemKind::Texture) label.remove(" texture");
    return label;
}

} // namespace

FormBase::FormBase() {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
}

Section& FormBase::section(std::string_view heading) {
    Section*& found = sections_[heading];
    if (found == nullptr) {
        found = new Section(shown_text(heading));
        layout()->addWidget(found);
    }
    return *found;
}

void FormBase::add_beside(std::string_view key, QWidget* control) {
    rows_.at(key).field->parentWidget()->layout()->addWidget(control);
}

void FormBase::add_field(const Binding& binding) {
    ValueField* field = make_field(binding);
    if (field == nullptr) return;
    const Declaration& declared = binding.declared;
    constexpr int narrow_label = 54; // leaves room for three numbers with their unit
    const int width = declared.type == ValueType::Vector3 ? narrow_label : Section::label_width;
    rows_[declared.key] = {section(declared.heading).add_row(short_label(declared), field, width), field};
}

void FormBase::turn_to(Subject subject) {
    if (subject.id != subject_.id) interrupt();
    subject_ = std::move(subject);
}

void FormBase::show_state(const Declaration& declared, const FieldState& state) {
    const auto row = rows_.find(declared.key);
    if (row == rows_.end()) return;
    const auto& [label, field] = row->second;
    field->show_state(state);
    label->setEnabled(state.applies);
    label->setToolTip(field->toolTip());
}

void FormBase::hideEvent(QHideEvent* event) {
    if (!event->spontaneous()) interrupt();
}

void FormBase::interrupt() {
    for (const auto& [key, row] : rows_) row.field->interrupt();
}

} // namespace raystack::gui
