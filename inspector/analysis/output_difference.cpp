#include "analysis/output_difference.h"

#include "analysis/closeness.h"

namespace raystack {
namespace {

Scalar component_of(const TrackedOutput& output, std::uint64_t element, std::size_t component) {
    return scalar_from(output.type, output.bits[element * output.components + component]);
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
