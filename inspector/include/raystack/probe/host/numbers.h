// Reads the program's own memory as numbers.
#pragma once

#include <raystack/probe/types.h>

#include <cmath>

namespace raystack::probe {

/// IEEE 754 binary16.
inline float half_from_bits(U32 bits) {
    const int exponent = static_cast<int>(bits >> 10 & 31U);
    const auto fraction = static_cast<float>(bits & 1023U);
    float size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31) size = float_from_bits(fraction == 0 ? 0x7f800000U : 0x7fc00000U);
    return (bits & 0x8000U) != 0 ? -size : size;
}

/// A component as a number. A struct's words are taken for floats, which is what most of them are.
inline double component_at(const char* bytes, Run run) {
    U64 bits = 0;
    memcpy(&bits, bytes, static_cast<std::size_t>(run.size));
    const U64 sign = U64{1} << (8 * run.size - 1);
    double wide = 0;
    switch (run.type) {
    case ScalarType::Double: memcpy(&wide, &bits, sizeof wide); return wide;
    case ScalarType::Half: return half_from_bits(static_cast<U32>(bits));
    case ScalarType::BFloat16: return float_from_bits(static_cast<U32>(bits) << 16);
    case ScalarType::Word:
    case ScalarType::Float:
        return run.size == 4 ? float_from_bits(static_cast<U32>(bits)) : static_cast<double>(bits);
    case ScalarType::Int:
    case ScalarType::Int64: return static_cast<double>(static_cast<I64>((bits ^ sign) - sign));
    default: return static_cast<double>(bits);
    }
}

} // namespace raystack::probe
