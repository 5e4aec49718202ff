// What the probe can tell about a type, without the standard library.
#pragma once

#include <raystack/probe/record.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): CUDA's own
struct __half;
struct __nv_bfloat16;
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace raystack::probe {

/// Orders overloads: of those that compile, the one with the highest rank is taken.
template <int Level>
struct Rank : Rank<Level - 1> {};
template <>
struct Rank<0> {};

template <class T>
struct Tag {
    using Type = T;
};

template <class First, class Second>
constexpr bool is_same = false;
template <class T>
constexpr bool is_same<T, T> = true;

template <class T>
constexpr bool is_pointer = false;
template <class T>
constexpr bool is_pointer<T*> = true;

template <class T>
#ifdef __clang__
constexpr bool owns_nothing = __is_trivially_destructible(T);
#else
constexpr bool owns_nothing = __has_trivial_destructor(T);
#endif

template <class T>
struct Stripped : Tag<T> {};
template <class T>
struct Stripped<const T> : Tag<T> {};
template <class T>
struct Stripped<volatile T> : Tag<T> {};
template <class T>
struct Stripped<const volatile T> : Tag<T> {};
template <class T>
struct Stripped<T&> : Stripped<T> {};
/// The type without reference, const or volatile.
template <class T>
using Plain = typename Stripped<T>::Type;

template <bool Condition, class Then, class Else>
struct Either : Tag<Then> {};
template <class Then, class Else>
struct Either<false, Then, Else> : Tag<Else> {};

/// For unevaluated expressions only.
template <class T>
#ifdef __CUDACC__
__host__ __device__
#endif
    T& some();

/// Device code cannot refer to a `constexpr` variable of the host's, but it can take a copy of a scalar one.
template <class T>
constexpr bool is_scalar = !__is_class(T) && !__is_union(T);
template <class T, decltype(sizeof 0) Count>
constexpr bool is_scalar<T[Count]> = false;
template <class T>
using Passed = typename Either<is_scalar<T>, T, const T&>::Type;

template <bool Condition>
struct Provided {};
template <>
struct Provided<true> : Tag<int> {};
template <bool Condition>
using If = typename Provided<Condition>::Type;

template <class T, class = void>
constexpr bool has_y = false;
template <class T>
constexpr bool has_y<T, decltype(void(sizeof(some<T>().x) + sizeof(some<T>().y)))> = true;
template <class T, class = void>
constexpr bool has_z = false;
template <class T>
constexpr bool has_z<T, decltype(void(sizeof(some<T>().z)))> = true;
template <class T, class = void>
constexpr bool has_w = false;
template <class T>
constexpr bool has_w<T, decltype(void(sizeof(some<T>().w)))> = true;

/// Whether x, y, and z and w if it has them, are of one type.
template <class T>
RS_DEVICE constexpr bool has_like_parts() {
    using Part = Plain<decltype(some<T>().x)>;
    bool alike = is_same<Part, Plain<decltype(some<T>().y)>>;
    if constexpr (has_z<T>) alike = alike && is_same<Part, Plain<decltype(some<T>().z)>>;
    if constexpr (has_w<T>) alike = alike && is_same<Part, Plain<decltype(some<T>().w)>>;
    return alike;
}

template <class T, class = void>
struct Indexed : Tag<void> {};
template <class T>
struct Indexed<T, decltype(void(sizeof(some<T>()[0])))> : Tag<Plain<decltype(some<T>()[0])>> {};
template <class T>
using ItemOf = typename Indexed<T>::Type;

/// How many items an array holds, or a class with [i] that keeps them in itself; 0 for anything else. The
/// class's own code is never called, so one that holds a pointer must not pass: its alignment gives it away.
template <class T>
RS_DEVICE constexpr int item_count() {
    using Item = ItemOf<T>;
    if constexpr (is_same<Item, void> || is_pointer<T>) {
        return 0;
    } else {
        const bool alike = alignof(T) == alignof(Item) || alignof(T) >= 16;
        const int whole = sizeof(T), part = sizeof(Item);
        return alike && owns_nothing<T> && whole % part == 0 ? whole / part : 0;
    }
}

/// Scalars of one type, side by side.
struct Run {
    ScalarType type = ScalarType::Word;
    int size = 0; ///< of one, in bytes
    int count = 0;
};

template <class T>
RS_DEVICE constexpr Run scalar_run() {
    constexpr int size = sizeof(T); // NOLINT(bugprone-sizeof-expression)
    if constexpr (is_same<T, bool>) {
        return {ScalarType::Bool, size, 1};
    } else if constexpr (is_same<T, float> || is_same<T, double>) {
        return {size == 4 ? ScalarType::Float : ScalarType::Double, size, 1};
    } else if constexpr (is_same<T, __half> || is_same<T, __nv_bfloat16>) {
        return {is_same<T, __half> ? ScalarType::Half : ScalarType::BFloat16, size, 1};
    } else if constexpr (is_pointer<T> || is_same<T, decltype(nullptr)>) {
        return {ScalarType::Pointer, size, 1};
    } else if constexpr (__is_enum(T)) {
        return scalar_run<__underlying_type(T)>();
    } else if constexpr (__is_class(T) || __is_union(T) || !is_same<ItemOf<T>, void> || size > 8) {
        return {};
    } else if constexpr (static_cast<T>(0.5) > T{}) { // the host compiler's own 16-bit float
        return {size == 2 ? ScalarType::Half : ScalarType::Double, size, 1};
    } else if constexpr (static_cast<T>(-1) > T{}) {
        return {size == 8 ? ScalarType::Unsigned64 : ScalarType::Unsigned, size, 1};
    } else {
        return {size == 8 ? ScalarType::Int64 : ScalarType::Int, size, 1};
    }
}

/// A scalar, a vector or an array of scalars, as a run. Anything else has a count of 0.
template <class T>
RS_DEVICE constexpr Run run_of() {
    Run run = scalar_run<T>();
    if constexpr (has_y<T>) {
        using Part = Plain<decltype(some<T>().x)>;
        constexpr int parts = 2 + (has_z<T> ? 1 + has_w<T> : 0), size = sizeof(T);
        constexpr Run part = scalar_run<Part>();
        constexpr bool padded = parts == 3 && size == 4 * part.size && alignof(T) == sizeof(T);
        if (has_like_parts<T>() && (size == parts * part.size || padded)) run = {part.type, part.size, parts};
    } else if constexpr (item_count<T>() > 0) {
        constexpr Run item = scalar_run<ItemOf<T>>();
        run = {item.type, item.size, item.count * item_count<T>()};
    }
    return run;
}

/// The same, with anything else as its words, or failing that its bytes.
template <class T>
RS_DEVICE constexpr Run flattened() {
    constexpr int size = sizeof(T), unit = size % 4 == 0 ? 4 : 1; // NOLINT(bugprone-sizeof-expression)
    return run_of<T>().count > 0 ? run_of<T>() : Run{ScalarType::Word, unit, size / unit};
}

} // namespace raystack::probe
