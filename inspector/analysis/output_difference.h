#pragma once

#include "analysis/value.h"

namespace raystack {

/// Between two runs' copies of a `Tracked` array.
struct OutputDifference {
    std::string name;
    std::uint64_t size_a = 0, size_b = 0; ///< in elements
    std::uint64_t differing = 0;          ///< among those that both have

    struct Element {
        std::uint64_t index = 0;
        std::optional<std::size_t> component; ///< if an element has several
        Scalar a, b;
        std::optional<std::uint64_t> ulps;
    };
    std::optional<Element> first;

    bool equal() const { return size_a == size_b && differing == 0; }
};

OutputDifference compare_outputs(const TrackedOutput& a, const TrackedOutput& b, double tolerance);

} // namespace raystack
