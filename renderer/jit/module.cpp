#include "jit/module.h"

#include "support/error.h"

#include <fmt/core.h>

#include <cmath>
#include <span>

namespace raystack {
namespace {

KernelValue initial_value(const kernel::ParameterEntry& entry) {
    const auto component = [&](int index) { return static_cast<float>(entry.initial[index]); };
    switch (entry.type) {
    case kernel::ParameterType::Bool: return entry.initial[0] != 0;
    case kernel::ParameterType::Int: return static_cast<std::int64_t>(entry.initial[0]);
    case kernel::ParameterType::Float: return component(0);
    case kernel::ParameterType::Rgb: break;
    }
    return Vec3{component(0), component(1), component(2)};
}

Range range_of(const kernel::ParameterEntry& entry) {
    if (entry.type == kernel::ParameterType::Int)
        return {std::max<double>(entry.low, INT32_MIN), std::min<double>(entry.high, INT32_MAX)};
    // As floats, or a default of 0.1 would be above a limit of 0.1. Without `volatile`, GCC 12 vectorises the
    // two conversions there and back, and then drops them.
    const volatile auto low = static_cast<float>(entry.low);
    Range range{low, static_cast<float>(entry.high)};
    if (entry.type == kernel::ParameterType::Rgb && std::isinf(range.low)) range.low = 0;
    return range;
}

} // namespace

void Module::declare(const kernel::ParameterList& list) {
    for (const kernel::ParameterEntry& entry : std::span(list.entries, list.count)) {
        const KernelParameter& parameter = parameters_.emplace_back(
            KernelParameter{entry.name, entry.help, initial_value(entry), range_of(entry)});
        if (const auto objection = parameter.declaration().objection(to_parameter_value(parameter.initial)))
            throw InputError(
                fmt::format(R"(the default of the parameter "{}" {})", parameter.name, *objection));
    }
}

void Module::set_values(const KernelValues& values) {
    for (std::size_t index = 0; index < parameters_.size(); ++index) {
        std::visit(
            [&]<class Held>(Held value) {
                const auto narrowed =
                    static_cast<std::conditional_t<std::is_same_v<Held, std::int64_t>, int, Held>>(value);
                store(index, &narrowed, sizeof narrowed);
            },
            parameters_[index].value_in(values));
    }
}

} // namespace raystack
