// Which integrator a scene asks for, and the parameters that a kernel declares.
#pragma once

#include "scene/declaration.h"

namespace raystack {

/// Makes the file the scene's integrator, without reading it; no file gives the path tracer.
void use_kernel(Scene& scene, std::filesystem::path file);

/// Whether the integrator must be compiled at run time: the user's, or another build of a built-in one.
bool needs_compiling(const Settings& settings, const Kernel& kernel);

/// "strict, optimised" or "fast-math, debug".
std::string build_name(const Kernel& kernel);

/// "path", "ao.cu" or "path (fused, optimised)".
std::string integrator_name(const Settings& settings, const Kernel& kernel);

/// "path (strict, optimised) on cpu".
std::string variant_name(const Settings& settings, const Kernel& kernel, std::string_view device);

/// In the order of KernelValue.
inline constexpr std::array kernel_value_types{ValueType::Flag, ValueType::Integer, ValueType::Number,
                                               ValueType::Rgb};

/// One RS_PARAMETER line.
struct KernelParameter {
    std::string name;
    std::string help;
    KernelValue initial; ///< its type is the parameter's
    Range range;

    bool operator==(const KernelParameter&) const = default;

    /// For a form. It points into this.
    Declaration declaration() const;

    /// What the kernel gets: the scene's value if that is of the right type and in range, or else `initial`.
    KernelValue value_in(const KernelValues& values) const;

    /// Why the scene's value is passed over, if it is.
    std::optional<std::string> objection_to(const KernelValues& values) const;
};

ParameterValue to_parameter_value(const KernelValue& value);
/// The value must be of one of a kernel's types.
KernelValue to_kernel_value(const ParameterValue& value);

} // namespace raystack
