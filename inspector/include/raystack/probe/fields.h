// Walks the fields of any type, down to runs of scalars.
#pragma once

#include <raystack/probe/values.h>

namespace raystack::probe {

constexpr int most_components = 256; ///< of one array
constexpr int most_items = 32;       ///< of an array of structs or vectors
constexpr int most_fields = 48;

struct Walker {
    Origin origin;
    EventKind kind; ///< Value or SlotValue
    bool records;
    bool reports;
    bool has_nan = false;
    bool has_infinity = false;
    Path path{};
};

/// One record's worth of a run of `count`, from its component `first`.
RS_COLD void take_part(Walker& walker, Packed& packed, ScalarType type, int first, int count) {
    RS_SHARE_REGISTERS(take_part);
    if (walker.records && first < most_components) {
        Record record = make_record(0, first == 0 ? walker.kind : EventKind::More, packed.payload, type,
                                    packed.count, packed.unset);
        append_value(walker.origin, &walker.path, record);
    }
    walker.has_nan = walker.has_nan || packed.has_nan;
    walker.has_infinity = walker.has_infinity || packed.has_infinity;
    packed.count = count;
    if (walker.reports) report_bad(walker.origin, packed, &walker.path);
}

template <ScalarType Type, int Size>
RS_COLD void walk_run(Walker& walker, const char* bytes, int count) {
    RS_SHARE_REGISTERS(walk_run<Type, Size>);
    constexpr int per_record = is_wide(Type) ? payload_words / 2 : payload_words;
    RS_ROLLED
    for (int first = 0; first < count; first += per_record) {
        Packed packed;
        pack<Type, Size>(packed, bytes + I64{first} * Size,
                         count - first < per_record ? count - first : per_record);
        take_part(walker, packed, Type, first, count);
    }
}

template <class T>
RS_DEVICE void walk(Walker& walker, const T& item);

template <class T>
RS_DEVICE void walk_part(Walker& walker, const char* names, int index, const T& part) {
    const bool room = walker.path.depth < Path::deepest;
    if (room) walker.path.steps[walker.path.depth++] = {names, index};
    walk(walker, part);
    if (room) --walker.path.depth;
}

/// Behind RS_FIELDS.
template <class... Fields>
RS_DEVICE void walk_named(Walker& walker, const char* names, const Fields&... fields) {
    int index = 0;
    (walk_part(walker, names, index++, fields), ...);
}

template <class T>
RS_DEVICE void walk_items(Walker& walker, const T* items, int count) {
    constexpr Run run = scalar_run<T>();
    if constexpr (run.count == 1) {
        walk_run<run.type, run.size>(walker, reinterpret_cast<const char*>(items), count);
    } else {
        const bool records = walker.records;
        RS_ROLLED
        for (int i = 0; i < count; ++i) {
            walker.records = records && i < most_items;
            walk_part(walker, nullptr, i, items[i]);
        }
        walker.records = records;
    }
}

template <class T, class = void>
constexpr bool has_named_fields = false;
template <class T>
constexpr bool has_named_fields<T, decltype(raystack_fields(Tag<T>{}, nullptr, some<Walker>()))> = true;

// C++17 cannot list a struct's fields. But a plain struct can be initialised from objects that turn into any
// type, and each of those learns one field's type. Where it lies then follows from the rules of layout.

struct Layout {
    const char* bytes;
    Walker* walker; ///< null while only measuring
    U64 end;
    int fields;
    U64 alignment = 1; ///< the largest of its fields'
};

struct FieldSpy {
    Layout& layout;

    template <class Field>
    RS_DEVICE operator Field() const {
        const U64 offset = (layout.end + alignof(Field) - 1) / alignof(Field) * alignof(Field);
        const Field& field = *reinterpret_cast<const Field*>(layout.bytes + (layout.walker ? offset : 0));
        if (layout.alignment < alignof(Field)) layout.alignment = alignof(Field);
        layout.end = offset + sizeof(Field); // NOLINT(bugprone-sizeof-expression)
        if (layout.walker != nullptr) walk_part(*layout.walker, "", layout.fields++, field);
        if constexpr (scalar_run<Field>().count == 1 && !__is_class(Field)) {
            return Field{};
        } else {
            return field;
        }
    }
};

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-braces" // an array's items are initialised one by one
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wconversion"
#endif

template <class T, class Enable, class... Spies>
constexpr bool takes = false;
template <class T, class... Spies>
constexpr bool takes<T, decltype(void(T{some<Spies>()...})), Spies...> = true;

/// Adds spies until the struct takes no more, and then initialises one from them.
template <class T, class... Spies>
RS_DEVICE void spy_on(Layout& layout) {
    constexpr bool fits = takes<T, void, Spies...>;
    if constexpr (sizeof...(Spies) < most_fields && (!fits || takes<T, void, Spies..., FieldSpy>)) {
        spy_on<T, Spies..., FieldSpy>(layout);
    } else if constexpr (fits) {
        static_cast<void>(T{Spies{layout}...});
    }
}

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

/// False if the fields do not add up to the struct, as with bit-fields or `alignas`.
template <class T>
RS_DEVICE bool walk_plain_struct(Walker& walker, const char* bytes) {
    if constexpr (__is_class(T) && __is_aggregate(T) && __is_trivially_copyable(T)) {
        Layout measured{bytes, nullptr, 0, 0};
        spy_on<T>(measured);
        if ((measured.end + measured.alignment - 1) / measured.alignment * measured.alignment != sizeof(T))
            return false;
        Layout layout{bytes, &walker, 0, 0};
        spy_on<T>(layout);
        return true;
    } else {
        return false;
    }
}

template <class Qualified>
RS_DEVICE void walk(Walker& walker, const Qualified& item) {
    using T = Plain<Qualified>;
    const char* bytes = const_cast<const char*>(&reinterpret_cast<const volatile char&>(item));
    if constexpr (has_named_fields<T>) {
        raystack_fields(Tag<T>{}, reinterpret_cast<const T*>(bytes), walker);
    } else if constexpr (run_of<T>().count == 0 && item_count<T>() > 0) {
        walk_items(walker, reinterpret_cast<const ItemOf<T>*>(bytes), item_count<T>());
    } else {
        if constexpr (run_of<T>().count == 0) {
            if (walk_plain_struct<T>(walker, bytes)) return;
        }
        constexpr Run run = flattened<T>();
        walk_run<run.type, run.size>(walker, bytes, run.count);
    }
}

} // namespace raystack::probe
