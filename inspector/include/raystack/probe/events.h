// The functions behind the macros. A helper that records on its caller's behalf calls them directly,
// with a `SourceLine::here()` default argument. Each adds only a test and a call to the kernel.
#pragma once

#include <raystack/probe/fields.h>
#include <raystack/probe/self_intersection.h>

namespace raystack {

/// A number that the host knows a name for: watching `Label{"object", 3}` shows that object's name.
struct Label {
    const char* table;
    U32 index;
};

namespace probe {

/// Whether a site has to call the recorder. A scan has nothing to do where `is_sound()`.
template <class Test>
RS_DEVICE bool must_write([[maybe_unused]] Test is_sound) {
#ifdef __CUDA_ARCH__
    if constexpr (screening) {
        if (!is_sound()) flag_thread();
    }
    return RS_UNLIKELY(armed());
#else
    return RS_UNLIKELY(armed()) && !(mode() == Mode::Scanning && is_sound());
#endif
}

/// A value's bytes. Passing these, rather than its address, lets the value itself stay in registers.
template <class T>
struct alignas(T) Copy {
    using Unit = typename Either<alignof(T) % 4 == 0, U32, U8>::Type;
    Unit units[sizeof(T) / sizeof(Unit)]; // NOLINT(bugprone-sizeof-expression)
};

template <class T>
RS_DEVICE Copy<T> copy_of(const T& value) {
    Copy<T> copy;
    memcpy(&copy, const_cast<const char*>(&reinterpret_cast<const volatile char&>(value)), sizeof copy);
    return copy;
}

template <class T>
RS_COLD void write_value(Origin origin, const void* value) {
    RS_SHARE_REGISTERS(write_value<T>);
    Walker walker{origin, EventKind::Value, capturing() && wants_detail(), true};
    walk(walker, *static_cast<const T*>(value));
}

/// A screening kernel is never built with fast-math, and on a GPU the comparison is half the cost.
RS_DEVICE bool is_number_word(U32 word) {
    const float number = float_from_bits(word);
    return screening ? number == number : !is_nan(number); // NOLINT(misc-redundant-expression)
}

/// Lets a scan pass over an ordinary number or vector without leaving registers.
template <class T>
RS_DEVICE bool is_plainly_sound(const Copy<T>& copy) {
    if constexpr (is_same<T, bool>) {
        return copy.units[0] <= 1;
    } else if constexpr (run_of<T>().size == 4 && sizeof(copy.units[0]) == 4) {
        bool sound = true;
        for (const U32 word : copy.units)
            sound &= run_of<T>().type == ScalarType::Float ? is_number_word(word) : word != unset_word;
        return sound;
    } else {
        return false;
    }
}

RS_COLD void write_words(const Origin& origin, const U32* words, ScalarType type, int count) {
    RS_SHARE_REGISTERS(write_words);
    Record record = make_record(0, EventKind::Value, {}, type, count);
    RS_ROLLED
    for (int i = 0; i < count; ++i) record.payload.words[i] = words[i];
    append_value(origin, nullptr, record);
}

template <class T>
RS_COLD void write_copy(Origin origin, Copy<T> copy) {
    RS_SHARE_REGISTERS(write_copy<T>);
    const bool sound = is_plainly_sound(copy);
    if (sound && !(capturing() && wants_detail())) return;
    const Copy<T> in_memory = copy;
    constexpr Run run = run_of<T>();
    if constexpr (run.size == 4 && run.count <= payload_words && alignof(T) % 4 == 0 &&
                  !has_named_fields<T>) {
        if (sound) return write_words(origin, in_memory.units, run.type, run.count); // most watches end here
    }
    write_value<T>(origin, &in_memory);
}

/// A number goes by value. A pointer does not, or an array would turn into one.
template <class T>
constexpr bool is_number = is_scalar<T> && !is_pointer<Plain<T>>;

template <class T, If<is_number<T>> = 0>
RS_DEVICE void watch(Origin origin, const T value) {
    if (must_write([&] { return is_plainly_sound(copy_of(value)); })) write_copy<T>(origin, copy_of(value));
}

template <class T, If<!is_number<T>> = 0>
RS_DEVICE void watch(Origin origin, const T& value) {
    if constexpr (sizeof(T) <= 128) { // NOLINT(bugprone-sizeof-expression)
        const auto copy = [&] { return copy_of<Plain<T>>(const_cast<const Plain<T>&>(value)); };
        if (must_write([&] { return is_plainly_sound(copy()); })) write_copy<Plain<T>>(origin, copy());
    } else if (must_write([] { return false; })) {
        write_value<Plain<T>>(origin,
                              const_cast<const char*>(&reinterpret_cast<const volatile char&>(value)));
    }
}

template <class First, class Second, class... Rest>
RS_DEVICE void watch(Origin, const First&, const Second&, const Rest&...) {
    static_assert(!is_same<First, First>, "RS_WATCH takes one value: write one for each");
}

RS_COLD void write_text(Origin origin, ScalarType type, const char* text, U32 index) {
    RS_SHARE_REGISTERS(write_text);
    if (!wants_detail()) return;
    Record record =
        make_record(0, EventKind::Value, {{intern_text(text != nullptr ? text : "(null)"), index}}, type, 1);
    append_value(origin, nullptr, record);
}

RS_DEVICE void watch(Origin origin, const char* text) {
    if (RS_UNLIKELY(capturing())) write_text(origin, ScalarType::Text, text, 0);
}

RS_DEVICE void watch(Origin origin, Label label) {
    if (RS_UNLIKELY(capturing())) write_text(origin, ScalarType::Label, label.table, label.index);
}

RS_COLD void write_ray(SourceLine where, Triple from, Triple along, float t, RayKind kind) {
    RS_SHARE_REGISTERS(write_ray);
    if (gathering()) return kind == RayKind::Shadow ? void() : count_step(EventKind::Ray, 0);
    const Origin origin = {"ray", where};
    Packed packed;
    const float numbers[] = {from.x, from.y, from.z, along.x, along.y, along.z, t};
    pack<ScalarType::Float, 4>(packed, numbers, 7);
    packed.payload.words[7] = static_cast<U32>(kind);
    if (capturing() && wants_detail()) {
        append(control().detail_capacity, make_record(intern(origin), EventKind::Ray, packed.payload,
                                                      ScalarType::Float, 8, packed.unset));
    }
    report_bad(origin, packed);
    if (in_program()) check_hit(origin, packed.payload);
}

template <class Point, class Direction>
RS_DEVICE void ray(SourceLine where, const Point& origin, const Direction& direction, double t,
                   RayKind kind = RayKind::Unspecified) {
    const auto is_sound = [&] {
        const Triple from = to_triple(origin), along = to_triple(direction);
        return is_number_word(
            bits_of(from.x + from.y + from.z + along.x + along.y + along.z + static_cast<float>(t)));
    };
    if (must_write(is_sound))
        write_ray(where, to_triple(origin), to_triple(direction), static_cast<float>(t), kind);
}

/// Radiance must be finite and not negative.
RS_DEVICE bool is_radiance(Triple color) {
    return is_finite(color.x) && is_finite(color.y) && is_finite(color.z) &&
           !(color.x < 0 || color.y < 0 || color.z < 0);
}

RS_COLD void write_radiance(Origin origin, EventKind kind, Triple color) {
    RS_SHARE_REGISTERS(write_radiance);
    if (gathering()) return count_step(kind, 0);
    if (is_radiance(color) && !is_chosen()) return;
    Packed packed;
    pack<ScalarType::Float, 4>(packed, &color, 3);
    if (kind == EventKind::Contribution && capturing() && wants_detail())
        append(control().detail_capacity, make_record(intern(origin), kind, packed.payload));
    if (packed.unset != 0 || packed.has_nan) {
        report_bad(origin, packed);
    } else if (!is_radiance(color)) {
        report(origin, packed.has_infinity ? FindingKind::Inf : FindingKind::Negative);
    }
    if (kind == EventKind::Result) write_summary(origin, kind, packed.payload);
}

template <class Rgb>
RS_DEVICE void contribute(Origin origin, const Rgb& color) {
    if (must_write([&] { return is_radiance(to_triple(color)); }))
        write_radiance(origin, EventKind::Contribution, to_triple(color));
}

template <class Rgb>
RS_DEVICE void result(Origin origin, const Rgb& color) {
    if (enabled && RS_UNLIKELY(!is_radiance(to_triple(color)))) flag_thread();
    if (must_write([&] { return is_radiance(to_triple(color)); }))
        write_radiance(origin, EventKind::Result, to_triple(color));
}

RS_DEVICE void density(Origin origin, float pdf) {
    watch(origin, pdf);
    if (RS_UNLIKELY(checking()) && pdf < 0) report(origin, FindingKind::Negative);
}

RS_DEVICE void mark(Origin origin, EventKind kind, int a = 0, int b = 0) {
    if (RS_UNLIKELY(capturing())) write_detail(origin, kind, static_cast<U32>(a), static_cast<U32>(b));
}

RS_DEVICE bool check(Origin origin, bool holds) {
    if (RS_UNLIKELY(!holds)) report(origin, FindingKind::CheckFailed);
    return holds;
}

RS_DEVICE void pixel(SourceLine where, U32 x, U32 y) {
    if (RS_UNLIKELY(armed())) write_pixel(where, x, y);
}

RS_DEVICE void sample(SourceLine where, U32 index) {
    if (RS_UNLIKELY(armed())) write_sample(where, index);
}

RS_COLD void write_scope_end() {
    RS_SHARE_REGISTERS(write_scope_end);
    write_detail({"", {"", 0}}, EventKind::ScopeEnd, 0, 0);
}

class Scope {
public:
    RS_DEVICE explicit Scope(Origin origin) { mark(origin, EventKind::ScopeBegin); }
    RS_DEVICE ~Scope() {
        if (RS_UNLIKELY(capturing())) write_scope_end();
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
};

} // namespace probe
} // namespace raystack
