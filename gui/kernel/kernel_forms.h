#pragma once

#include "fields/form.h"
#include "scene/kernel_choice.h"

namespace raystack::gui {

/// A field for each parameter that a kernel declares, named "parameter." and its name.
class KernelParameterForm : public FormBase {
public:
    KernelParameterForm(Document& document, std::vector<KernelParameter> parameters);

    const std::vector<KernelParameter>& parameters() const { return parameters_; }
    void show_values(const KernelValues& values);

private:
    std::vector<KernelParameter> parameters_;
    std::vector<std::string> tooltips_;
    std::vector<Declaration> declarations_; ///< they point into the two above
};

/// How the integrator is compiled and run. It has no field for the file, since choosing one is more than an
/// edit.
class BuildForm : public FormBase {
public:
    explicit BuildForm(Document& document);

    void show_kernel(const Kernel& kernel);
};

} // namespace raystack::gui
