// Turns the types that can be watched into a record's words.
#pragma once

#include <raystack/probe/writer.h>

namespace raystack {

/// A number that the host knows a name for: watching `Label{"object", 3}` shows that object's name.
struct Label {
    const char* table;
    U32 index;
};

namespace probe {

struct Packed {
    Payload payload;
    ScalarType type;
    U32 words;
    U32 count;
    bool has_nan;

    RS_DEVICE void add_word(ScalarType word_type, U32 word) {
        type = word_type;
        payload.words[words++] = word;
        ++count;
    }
    RS_DEVICE void add_wide(ScalarType wide_type, U64 bits) {
        add_word(wide_type, static_cast<U32>(bits));
        payload.words[words++] = static_cast<U32>(bits >> 32);
    }

    RS_DEVICE void add(float value) {
        has_nan = has_nan || is_nan(value);
        add_word(ScalarType::Float, bits_of(canonical(value)));
    }
    RS_DEVICE void add(double value) {
        U64 bits = bits_of(value);
        if (bits << 1 > 0x7ffULL << 53) {
            has_nan = true;
            bits = 0x7ff8ULL << 48;
        }
        add_wide(ScalarType::Double, bits);
    }
    RS_DEVICE void add(bool value) { add_word(ScalarType::Bool, value ? 1 : 0); }
    RS_DEVICE void add(int value) { add_word(ScalarType::Int, static_cast<U32>(value)); }
    RS_DEVICE void add(unsigned value) { add_word(ScalarType::Unsigned, value); }
    RS_DEVICE void add(long value) { add_wide(ScalarType::Int64, static_cast<U64>(value)); }
    RS_DEVICE void add(long long value) { add_wide(ScalarType::Int64, static_cast<U64>(value)); }
    RS_DEVICE void add(unsigned long value) { add_wide(ScalarType::Unsigned64, value); }
    RS_DEVICE void add(unsigned long long value) { add_wide(ScalarType::Unsigned64, value); }
};

/// Orders overloads: of those that compile, the one with the highest rank is taken.
template <int N>
struct Rank : Rank<N - 1> {};
template <>
struct Rank<0> {};

template <class T>
RS_DEVICE void add_components(Packed& packed, const T& scalar, Rank<0>) {
    packed.add(scalar);
}
template <class T>
RS_DEVICE auto add_components(Packed& packed, const T& v, Rank<1>) -> decltype(packed.add(v.y)) {
    packed.add(v.x);
    packed.add(v.y);
}
template <class T>
RS_DEVICE auto add_components(Packed& packed, const T& v, Rank<2>) -> decltype(packed.add(v.z)) {
    add_components(packed, v, Rank<1>{});
    packed.add(v.z);
}
template <class T>
RS_DEVICE auto add_components(Packed& packed, const T& v, Rank<3>) -> decltype(packed.add(v.w)) {
    add_components(packed, v, Rank<2>{});
    packed.add(v.w);
}

/// A point, direction or colour, from any type with x, y and z, or with [i].
struct Triple {
    float x, y, z;
};

template <class T>
RS_DEVICE Triple to_triple(const T& v, Rank<0>) {
    return {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
}
template <class T>
RS_DEVICE auto to_triple(const T& v, Rank<1>) -> decltype(Triple{static_cast<float>(v.z), 0, 0}) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

template <class T>
RS_DEVICE void add_triple(Packed& packed, const T& vector) {
    add_components(packed, to_triple(vector, Rank<1>{}), Rank<2>{});
}

} // namespace probe
} // namespace raystack
