#include "kernel/kernel_forms.h"

#include "support/error.h"

#include <QLabel>

namespace raystack::gui {
namespace {

/// A value that is the default is left out, so that it follows the source.
void assign_kernel_value(const KernelParameter& parameter, const ParameterValue& value,
                         KernelValues& values) {
    if (const auto objection = parameter.declaration().objection(value))
        throw InputError(parameter.name + " " + *objection);
    if (to_kernel_value(value) == parameter.initial)
        values.erase(parameter.name);
    else
        values[parameter.name] = to_kernel_value(value);
}

} // namespace

KernelParameterForm::KernelParameterForm(Document& document, std::vector<KernelParameter> parameters)
    : parameters_(std::move(parameters)) {
    tooltips_.reserve(parameters_.size());
    declarations_.reserve(parameters_.size());
    for (const KernelParameter& parameter : parameters_) {
        Declaration& declared = declarations_.emplace_back(parameter.declaration());
        declared.heading = "Parameters";
        declared.help =
            tooltips_.emplace_back(parameter.name + (parameter.help.empty() ? "" : ": ") + parameter.help);
        add_field({document, subject(), declared, "parameter." + shown_text(parameter.name),
                   to_parameter_value(parameter.initial),
                   [&parameter](Scene& scene, const Id&, const ParameterValue& value) {
                       assign_kernel_value(parameter, value, scene.kernel.values);
                   }});
    }
    for (QLabel* label : findChildren<QLabel*>("field_label"))
        label->setText(label->fontMetrics().elidedText(label->text(), Qt::ElideMiddle, label->width()));
}

void KernelParameterForm::show_values(const KernelValues& values) {
    for (std::size_t i = 0; i < parameters_.size(); ++i)
        show_state(declarations_[i], {to_parameter_value(parameters_[i].value_in(values))});
}

BuildForm::BuildForm(Document& document) {
    for (const Parameter<Kernel>& declared : parameters<Kernel>()) {
        if (declared.type == ValueType::Path) continue;
        add_field({document, subject(), declared, "kernel." + shown_text(declared.key),
                   declared.get(Kernel{}),
                   [&declared](Scene& scene, const Id& id, const ParameterValue& value) {
                       edit_parameter(scene, id, declared, value);
                   }});
    }
}

void BuildForm::show_kernel(const Kernel& kernel) {
    for (const Parameter<Kernel>& declared : parameters<Kernel>())
        show_state(declared, {declared.get(kernel)});
}

} // namespace raystack::gui
