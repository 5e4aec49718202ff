// Parameters that the editor gives widgets to, and that change without a new compilation.
#pragma once

#include <raystack/math/vector.h>

/// At file scope: RS_PARAMETER(type, name, default[, low, high][, "help"]), of a float, an int, a bool or a
/// Color. The kernel then reads `name` as it would a constant.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RS_PARAMETER(Type, name, ...)                                                                        \
    RS_PARAMETER_VARIABLE(Type, name)                                                                        \
    template <>                                                                                              \
    struct raystack::kernel::Declared<__COUNTER__> {                                                         \
        RS_DEVICE static void list(ParameterList& list) { list.add<Type>(#name, &name, __VA_ARGS__); }       \
    }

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
    int count; ///< may be more than were kept
    ParameterEntry entries[most_parameters];

    template <class T>
    RS_DEVICE void add(const char* name, const T* address, T initial, const char* help = "") {
        add<T>(name, address, initial, -infinite(), infinite(), help);
    }

    template <class T>
    RS_DEVICE void add(const char* name, const T* address, T initial, double low, double high,
                       const char* help = "") {
        if (count++ >= most_parameters) return;
        ParameterEntry& entry = entries[count - 1];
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

/// Specialised by each RS_PARAMETER.
template <int Number>
struct Declared {
    RS_DEVICE static void list(ParameterList& /*list*/) {}
};

/// Lists those numbered from `First` up to, but without, `End`.
template <int First, int End>
RS_DEVICE void list_parameters(ParameterList& list) {
    if constexpr (End - First == 1) {
        Declared<First>::list(list);
    } else if constexpr (End > First) {
        list_parameters<First, (First + End) / 2>(list);
        list_parameters<(First + End) / 2, End>(list);
    }
}

} // namespace raystack::kernel
