// Parameters that the editor gives widgets to, and that change without a new compilation.
#pragma once

#include <raystack/math/vector.h>

/// At file scope: RS_PARAMETER(type, name, default[, low, high][, "help"]), of a float, an int, a bool or a
/// Color. The kernel then reads `name` as it would a constant.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RS_PARAMETER(Type, name, ...)                                                                        \
    RS_PARAMETER_VARIABLE(Type, name)                                                                        \
    using RaystackBefore_##name = decltype(raystack_list(::raystack::kernel::LastRank{}, nullptr));          \
    RS_DEVICE auto raystack_list(RaystackBefore_##name::Next raystack_rank,                                  \
                                 ::raystack::kernel::ParameterList* raystack_into) {                         \
        raystack_list(RaystackBefore_##name{}, raystack_into);                                               \
        raystack_into->add<Type>(#name, &::name, __VA_ARGS__);                                               \
        return raystack_rank;                                                                                \
    }                                                                                                        \
    static_assert(RaystackBefore_##name::count < ::raystack::kernel::most_parameters,                        \
                  "a kernel has at most 64 parameters")

#ifdef __CUDACC__
#define RS_PARAMETER_VARIABLE(Type, name) __constant__ Type name;
#else
#define RS_PARAMETER_VARIABLE(Type, name)                                                                    \
    inline Type raystack_value_##name;                                                                       \
    inline const Type& name = raystack_value_##name;
#endif
// NOLINTEND(bugprone-macro-parentheses)

namespace raystack::kernel {

/// In the order of the host's KernelValue.
enum class ParameterType : int { Bool, Int, Float, Rgb };

struct ParameterEntry {
    char name[64];
    char help[256];
    ParameterType type;
    double initial[3];
    double low, high;
    const void* address; ///< on the CPU; a GPU's is looked up by name
};

constexpr int most_parameters = 64;

/// What a compiled kernel tells the host about itself.
struct ParameterList {
    int count;
    ParameterEntry entries[most_parameters];

    template <class T>
    RS_DEVICE void add(const char* name, const T* address, T initial, const char* help = "") {
        add<T>(name, address, initial, -infinite(), infinite(), help);
    }

    template <class T>
    RS_DEVICE void add(const char* name, const T* address, T initial, double low, double high,
                       const char* help = "") {
        ParameterEntry& entry = entries[count++];
        copy(entry.name, name);
        copy(entry.help, help);
        entry.low = low;
        entry.high = high;
        entry.address = address;
        describe(entry, initial);
    }

private:
    template <int Size>
    RS_DEVICE static void copy(char (&to)[Size], const char* from) {
        int length = 0;
        RS_ROLLED
        for (; length < Size - 1 && from[length] != 0; ++length) to[length] = from[length];
        to[length] = 0;
    }

    RS_DEVICE static void store(ParameterEntry& entry, ParameterType type, double x, double y = 0,
                                double z = 0) {
        entry.type = type;
        entry.initial[0] = x;
        entry.initial[1] = y;
        entry.initial[2] = z;
    }
    // clang-format off
    RS_DEVICE static void describe(ParameterEntry& to, bool b) { store(to, ParameterType::Bool, b ? 1 : 0); }
    RS_DEVICE static void describe(ParameterEntry& to, int i) { store(to, ParameterType::Int, i); }
    RS_DEVICE static void describe(ParameterEntry& to, float f) { store(to, ParameterType::Float, f); }
    RS_DEVICE static void describe(ParameterEntry& to, Color c) { store(to, ParameterType::Rgb, c.x, c.y, c.z); }
    // clang-format on
    template <class T>
    RS_DEVICE static void describe(ParameterEntry&, T) {
        static_assert(sizeof(T) == 0, "a parameter is a float, an int, a bool or a Color");
    }
};

/// Each RS_PARAMETER overloads `raystack_list` for the next rank, and calls the one before. So the call with
/// `LastRank`, which converts best to the highest, lists them all. NVRTC has no __COUNTER__.
template <int Count>
struct Rank : Rank<Count - 1> {
    static constexpr int count = Count;
    using Next = Rank<Count + 1>;
};
template <>
struct Rank<-1> {};
using LastRank = Rank<most_parameters>;

} // namespace raystack::kernel

RS_DEVICE auto raystack_list(raystack::kernel::Rank<0> rank, raystack::kernel::ParameterList* /*into*/) {
    return rank;
}
