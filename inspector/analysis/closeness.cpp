#include "analysis/closeness.h"

#include <bit>
#include <cmath>

namespace raystack {
namespace {

bool is_real(const Scalar& scalar) {
    return std::holds_alternative<float>(scalar) || std::holds_alternative<double>(scalar);
}

template <class Real, class Bits>
std::optional<std::uint64_t> steps_between(const Scalar& a, const Scalar& b) {
    const Real* x = std::get_if<Real>(&a);
    const Real* y = std::get_if<Real>(&b);
    if (x == nullptr || y == nullptr || !std::isfinite(*x) || !std::isfinite(*y)) return {};
    const std::uint64_t from = std::bit_cast<Bits>(std::abs(*x));
    const std::uint64_t to = std::bit_cast<Bits>(std::abs(*y));
    if (std::signbit(*x) != std::signbit(*y)) return from + to;
    return std::max(from, to) - std::min(from, to);
}

} // namespace

std::optional<double> number_of(const Scalar& scalar) {
    return std::visit(
        []<class T>(const T& held) -> std::optional<double> {
            if constexpr (std::is_arithmetic_v<T>) return static_cast<double>(held);
            return {};
        },
        scalar);
}

std::optional<double> length_of(const WatchedValue& value) {
    double length = 0;
    for (const Scalar& component : value.components) {
        const std::optional<double> number = number_of(component);
        if (!number) return {};
        length = std::hypot(length, *number);
    }
    return length;
}

bool agree(const Scalar& a, const Scalar& b, double tolerance) {
    if (std::holds_alternative<Address>(a) &&
        std::holds_alternative<Address>(b)) // no two runs share addresses
        return (std::get<Address>(a).bits == 0) == (std::get<Address>(b).bits == 0);
    if (!is_real(a) && !is_real(b)) return a.index() == b.index() ? a == b : to_text(a) == to_text(b);
    const std::optional<double> x = number_of(a);
    const std::optional<double> y = number_of(b);
    if (!x || !y) return false;
    if (std::isnan(*x) || std::isnan(*y)) return std::isnan(*x) && std::isnan(*y);
    if (*x == *y) return tolerance > 0 || std::signbit(*x) == std::signbit(*y);
    return std::abs(*x - *y) <= tolerance;
}

std::optional<std::uint64_t> ulps_between(const Scalar& a, const Scalar& b) {
    if (const auto steps = steps_between<float, std::uint32_t>(a, b)) return steps;
    return steps_between<double, std::uint64_t>(a, b);
}

} // namespace raystack
