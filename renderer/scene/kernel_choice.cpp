#include "scene/kernel_choice.h"

#include "scene/parameters.h"

#include <fmt/core.h>

#include <cmath>

namespace raystack {
namespace {

/// A file does not say whether its 2 is an integer or a float.
std::optional<KernelValue> given_value(const KernelParameter& parameter, const KernelValues& values) {
    const auto entry = values.find(parameter.name);
    if (entry == values.end()) return {};
    const auto* whole = std::get_if<std::int64_t>(&entry->second);
    if (whole != nullptr && std::holds_alternative<float>(parameter.initial))
        return static_cast<float>(*whole);
    return entry->second;
}

} // namespace

void use_kernel(Scene& scene, std::filesystem::path file) {
    if (!file.empty())
        scene.settings.integrator = Integrator::Kernel;
    else if (scene.settings.integrator == Integrator::Kernel)
        scene.settings.integrator = Integrator::Path;
    scene.kernel.file = std::move(file);
    scene.kernel.asset.reset();
    scene.kernel.allowed = false;
}

bool needs_compiling(const Settings& settings, const Kernel& kernel) {
    return settings.integrator == Integrator::Kernel || kernel.arithmetic != Arithmetic::Strict ||
           kernel.debug;
}

std::string build_name(const Kernel& kernel) {
    constexpr std::array names{"strict", "fused", "fast-math"};
    return fmt::format("{}, {}", names.at(static_cast<std::size_t>(kernel.arithmetic)),
                       kernel.debug ? "debug" : "optimised");
}

std::string integrator_name(const Settings& settings, const Kernel& kernel) {
    const std::string name = settings.integrator == Integrator::Kernel
                                 ? kernel.file.filename().string()
                                 : std::get<std::string>(parameter<Settings>("integrator").get(settings));
    return needs_compiling({}, kernel) ? fmt::format("{} ({})", name, build_name(kernel)) : name;
}

std::string variant_name(const Settings& settings, const Kernel& kernel, std::string_view device) {
    const bool cured = settings.integrator != Integrator::Whitted;
    return fmt::format("{} ({}{}{}) on {}", integrator_name(settings, {.file = kernel.file}),
                       build_name(kernel), cured && settings.clamp > 0 ? ", clamped" : "",
                       cured && settings.regularise > 0 ? ", regularised" : "", device);
}

Declaration KernelParameter::declaration() const {
    Declaration declared{.key = name,
                         .label = name,
                         .help = help,
                         .type = kernel_value_types.at(initial.index()),
                         .range = range};
    if (declared.type == ValueType::Integer)
        declared.step = 1;
    else if (const double span = range.high - range.low; std::isfinite(span) && span > 0)
        declared.step = std::pow(10, std::round(std::log10(span / 40)));
    return declared;
}

KernelValue KernelParameter::value_in(const KernelValues& values) const {
    return objection_to(values) ? initial : given_value(*this, values).value_or(initial);
}

std::optional<std::string> KernelParameter::objection_to(const KernelValues& values) const {
    const std::optional<KernelValue> value = given_value(*this, values);
    const auto objection = value ? declaration().objection(to_parameter_value(*value)) : std::nullopt;
    if (!objection) return {};
    return fmt::format(R"(the kernel's parameter "{}" {})", name, *objection);
}

ParameterValue to_parameter_value(const KernelValue& value) {
    return std::visit([](auto held) { return ParameterValue(held); }, value);
}

KernelValue to_kernel_value(const ParameterValue& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag;
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return *whole;
    if (const auto* number = std::get_if<float>(&value)) return *number;
    return std::get<Vec3>(value);
}

} // namespace raystack
