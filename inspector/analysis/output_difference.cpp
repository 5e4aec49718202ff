#include "analysis/output_difference.h"

#include "analysis/closeness.h"

#include <bit>

namespace raystack {
namespace {

Scalar component_of(const TrackedOutput& output, std::uint64_t element, std::size_t component) {
    const std::uint64_t bits = output.bits[element * output.components + component];
    const auto low = static_cast<std::uint32_t>(bits);
    switch (output.type) {
    case ScalarType::Float: return std::bit_cast<float>(low);
    case ScalarType::Double: return std::bit_cast<double>(bits);
    case ScalarType::Int: return std::int64_t{static_cast<std::int32_t>(low)};
    case ScalarType::Int64: return static_cast<std::int64_t>(bits);
    case ScalarType::Bool: return low != 0;
    default: return bits;
    }
}

std::uint64_t size_of(const TrackedOutput& output) {
    return output.components == 0 ? 0 : output.bits.size() / output.components;
}

} // namespace

OutputDifference compare_outputs(const TrackedOutput& a, const TrackedOutput& b, double tolerance) {
    OutputDifference result{a.name, size_of(a), size_of(b)};
    const std::size_t components = std::min(a.components, b.components);
    for (std::uint64_t index = 0; index < std::min(result.size_a, result.size_b); ++index) {
        for (std::size_t component = 0; component < components; ++component) {
            const Scalar x = component_of(a, index, component);
            const Scalar y = component_of(b, index, component);
            if (agree(x, y, tolerance)) continue;
            if (result.differing++ == 0) {
                result.first = OutputDifference::Element{index, {}, x, y, ulps_between(x, y)};
                if (components > 1) result.first->component = component;
            }
            break;
        }
    }
    return result;
}

} // namespace raystack
