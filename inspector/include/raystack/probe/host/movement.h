// Compares a Tracked array as two runs of one launch left it.
#pragma once

#include <raystack/probe/host/numbers.h>
#include <raystack/probe/host/session.h>

#include <cmath>

namespace raystack::probe {

/// The relative error that adding up in another order can explain; 0 for integers. It grows as a random walk
/// with the number of terms, for which the number of threads stands in.
inline double rounding_allowance(Run run, U64 threads) {
    const double steps = 256 + 16 * std::sqrt(static_cast<double>(threads));
    if (run.type == ScalarType::Half || run.type == ScalarType::BFloat16) return 1.0 / 16;
    if (run.type == ScalarType::Double) return steps * 0x1p-52;
    return run.type == ScalarType::Float || (run.type == ScalarType::Word && run.size == 4) ? steps * 0x1p-23
                                                                                            : 0;
}

inline MovementHead compare_outputs(const KnownArray& array, const std::string& before,
                                    const std::string& after, U64 threads) {
    MovementHead movement{};
    if (before == after || before.size() != after.size()) return movement;
    const Run run = array.run;
    const auto offset_of = [&](U64 index, int part) {
        return index * array.size + static_cast<U64>(part) * run.size;
    };

    // Terms may cancel, so a small result is judged against the array's typical size: its geometric mean.
    double logs = 0, terms = 0;
    for (U64 i = 0; i < array.count * run.count; ++i) {
        const double value =
            component_at(&before[offset_of(i / run.count, static_cast<int>(i % run.count))], run);
        if (!std::isnormal(static_cast<float>(value))) continue;
        logs += std::log(std::fabs(value));
        ++terms;
    }
    const double typical = terms > 0 ? std::exp(logs / terms) : 0;

    for (U64 index = 0; index < array.count; ++index) {
        bool moved = false, rounded = false;
        for (int part = 0; part < run.count && !moved; ++part) {
            const U64 offset = offset_of(index, part);
            const double a = component_at(&before[offset], run), b = component_at(&after[offset], run);
            if (memcmp(&before[offset], &after[offset], run.size) == 0 || (std::isnan(a) && std::isnan(b)))
                continue;
            const bool integers = run.type == ScalarType::Word && std::fabs(a) + std::fabs(b) < 1e-30;
            const double allowed =
                rounding_allowance(run, threads) * std::fmax(typical, std::fmin(std::fabs(a), std::fabs(b)));
            moved = integers || rounding_allowance(run, threads) == 0 || !(std::fabs(a - b) <= allowed);
            if (movement.moved == 0 && (moved || (movement.rounded == 0 && !rounded)))
                movement = {0, static_cast<U32>(index), 0, movement.rounded, a, b};
            rounded = true;
        }
        if (rounded) ++(moved ? movement.moved : movement.rounded);
    }
    return movement;
}

} // namespace raystack::probe
