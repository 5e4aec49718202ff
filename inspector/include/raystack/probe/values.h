// Turns scalars into a record's words, and notices the bad ones.
#pragma once

#include <raystack/probe/finding.h>
#include <raystack/probe/types.h>

namespace raystack::probe {

/// A record's worth of components.
struct Packed {
    Payload payload{};
    U32 count = 0;
    U32 unset = 0; ///< a bit for each
    bool has_nan = false;
    bool has_infinity = false;
};

/// The bits of infinity; 0 for a type that has none.
RS_DEVICE constexpr U64 infinity_of(ScalarType type) {
    if (type == ScalarType::Float) return 0x7f800000U;
    if (type == ScalarType::Double) return 0x7ffULL << 52;
    return type == ScalarType::Half ? 0x7c00U : (type == ScalarType::BFloat16 ? 0x7f80U : 0);
}

/// The NaNs that arithmetic makes, on a GPU and on a CPU. A word of unknown type is seldom one of these by
/// chance.
RS_DEVICE bool is_made_nan(U32 word) {
    return word == 0x7fffffffU || (word & 0x7fffffffU) == 0x7fc00000U;
}

template <ScalarType Type, int Size>
RS_DEVICE bool is_unset(U64 bits) {
    if (Type == ScalarType::Bool) return bits > 1;
    constexpr U64 pattern = (U64{unset_word} << 32 | unset_word) >> (64 - 8 * Size);
    if (Size == 1 || bits != pattern) return false;
    if (infinity_of(Type) != 0) return true;
    // An integer can have this value by right, so it counts only in a thread that has met such a slot.
    const ThreadState* state = thread_state();
    return state != nullptr && state->holds_unset;
}

template <ScalarType Type, int Size>
RS_DEVICE void add_scalar(Packed& packed, const void* bytes) {
    U64 bits = 0;
    memcpy(&bits, bytes, Size);
    constexpr U64 sign = U64{1} << (8 * Size - 1), infinity = infinity_of(Type);
    if (is_unset<Type, Size>(bits)) {
        packed.unset |= 1U << packed.count;
    } else if (Type == ScalarType::Word && Size == 4 && is_made_nan(static_cast<U32>(bits))) {
        packed.has_nan = true;
        bits = 0x7fc00000U;
    } else if (infinity != 0 && (bits & ~sign) >= infinity) {
        const bool nan = (bits & ~sign) > infinity;
        (nan ? packed.has_nan : packed.has_infinity) = true;
        if (nan) bits = infinity | (infinity & (0 - infinity)) >> 1; // the devices' own NaNs differ
    }
    if (Type == ScalarType::Int) bits = (bits ^ sign) - sign;
    const U32 word = (is_wide(Type) ? 2 : 1) * packed.count++;
    if (is_wide(Type)) packed.payload.words[word + 1] = static_cast<U32>(bits >> 32);
    packed.payload.words[word] = static_cast<U32>(bits);
}

template <ScalarType Type, int Size>
RS_COLD void pack(Packed& packed, const void* scalars, int count) {
    RS_SHARE_REGISTERS(pack<Type, Size>);
    RS_ROLLED
    for (int i = 0; i < count; ++i)
        add_scalar<Type, Size>(packed, static_cast<const char*>(scalars) + I64{i} * Size);
}

/// A float that is still unset if the double was.
template <class Number>
RS_DEVICE float narrowed(const Number& number) {
    if constexpr (is_same<Number, double>) {
        if (bits_of(number) >> 32 == unset_word) return float_from_bits(unset_word);
    }
    return static_cast<float>(number);
}

/// A point, direction or colour, from any type with x, y and z, as members or functions; with r, g and b; or
/// with [i].
struct Triple {
    float x, y, z;
};

template <class T>
RS_DEVICE Triple to_triple(const T& v, Rank<0>) {
    return {narrowed(v[0]), narrowed(v[1]), narrowed(v[2])};
}
template <class T>
RS_DEVICE auto to_triple(const T& v, Rank<1>) -> decltype(Triple{static_cast<float>(v.z()), 0, 0}) {
    return {narrowed(v.x()), narrowed(v.y()), narrowed(v.z())};
}
template <class T>
RS_DEVICE auto to_triple(const T& v, Rank<2>) -> decltype(Triple{static_cast<float>(v.z), 0, 0}) {
    return {narrowed(v.x), narrowed(v.y), narrowed(v.z)};
}
template <class T>
RS_DEVICE auto to_triple(const T& v, Rank<3>)
    -> decltype(Triple{static_cast<float>(v.r), static_cast<float>(v.g), static_cast<float>(v.b)}) {
    return {narrowed(v.r), narrowed(v.g), narrowed(v.b)};
}
template <class T>
RS_DEVICE Triple to_triple(const T& v) {
    if constexpr (scalar_run<T>().count == 1 && !is_pointer<T>) { // grey
        return {narrowed(v), narrowed(v), narrowed(v)};
    } else {
        return to_triple(v, Rank<3>{});
    }
}

/// An unset component explains a NaN beside it, so it is reported first.
RS_DEVICE void report_bad(const Origin& origin, const Packed& packed, const Path* path = nullptr) {
    if (packed.unset == 0 && !packed.has_nan) return;
    write_finding(origin, packed.unset != 0 ? FindingKind::UnsetRead : FindingKind::Nan,
                  Evidence{packed.unset, packed.count, 0, nullptr, path});
}

} // namespace raystack::probe
