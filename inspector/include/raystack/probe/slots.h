// What Stack and Array share: marking fields as unset, and recording the slots as they stand.
#pragma once

#include <raystack/probe/events.h>

namespace raystack::probe {
template <class T>
class Element;

struct InPlace {
    void* address;
};
} // namespace raystack::probe

/// Placement new, without the standard header.
RS_DEVICE void* operator new(decltype(sizeof 0), raystack::probe::InPlace place) {
    return place.address;
}
RS_DEVICE void operator delete(void*, raystack::probe::InPlace) {}
RS_DEVICE void* operator new[](decltype(sizeof 0), raystack::probe::InPlace place) {
    return place.address;
}
RS_DEVICE void operator delete[](void*, raystack::probe::InPlace) {}

namespace raystack {

/// An index that knows where it was written: `operator[]` cannot take a default argument.
struct LocatedIndex {
    I64 index;
    SourceLine where;

    // Neither is a constrained template, for which nvcc gives this line in place of the caller's.
    RS_DEVICE LocatedIndex(I64 value, SourceLine line = SourceLine::here()) : index(value), where(line) {}
    template <class T>
    RS_DEVICE LocatedIndex(probe::Element<T>&& element, SourceLine line = SourceLine::here())
        : index(element.at.read()), where(line) {}
};

/// Builds a Stack at compile time, full of zeros, as a `__device__` variable needs.
struct Zeroed {};

namespace probe {

/// An index as a finding keeps it.
RS_DEVICE int clamped(I64 index) {
    return index > 0x7fffffff ? 0x7fffffff : (index < -0x7fffffff ? -0x7fffffff : static_cast<int>(index));
}

/// The word repeats every two bytes, so any field that is aligned holds it, wherever the item starts.
RS_COLD void fill_with_unset(void* address, U64 size) {
    RS_SHARE_REGISTERS(fill_with_unset);
    const U64 start = reinterpret_cast<U64>(address);
    if ((start | size) % 4 == 0) {
        for (U64 i = 0; i < size / 4; ++i) static_cast<volatile U32*>(address)[i] = unset_word;
    } else {
        for (U64 i = 0; i < size; ++i)
            static_cast<volatile U8*>(address)[i] = static_cast<U8>(unset_word >> (start + i) % 2 * 8);
    }
}

template <class T, class = void>
constexpr bool has_default = false;
template <class T>
constexpr bool has_default<T, decltype(void(new (InPlace{}) T))> = true;

/// Whether T is itself a Stack or an Array, which minds its own slots.
template <class T, class = void>
constexpr bool has_slots = false;
template <class T>
constexpr bool has_slots<T, typename T::HasSlots> = true;

/// What a constructor or a default member initialiser sets counts as written, if `construct` is set.
template <class T>
RS_COLD void make_unset(T* items, int count, bool construct) {
    RS_SHARE_REGISTERS(make_unset<T>);
    if constexpr (owns_nothing<T> && !__is_polymorphic(T)) {
        fill_with_unset(items, sizeof(T) * count); // NOLINT(bugprone-sizeof-expression)
        if constexpr (__is_class(T) && has_default<T>) {
            for (int i = 0; construct && i < count; ++i) new (InPlace{items + i}) T;
        }
        thread_state()->holds_unset = true;
    }
}

/// Gives a bad access somewhere harmless to land.
template <class T>
RS_DEVICE T& cleared(T& spare) {
    if constexpr (__is_class(T) && has_default<T> && !__is_trivially_copyable(T)) {
        spare = T{};
    } else {
        memset(static_cast<void*>(&spare), 0, sizeof spare); // NOLINT(bugprone-sizeof-expression)
    }
    return spare;
}

RS_DEVICE U32 hash_of_bytes(const void* address, U64 size, U64 seed) {
    RS_ROLLED
    for (U64 i = 0; i < size; ++i) seed = (seed ^ static_cast<const U8*>(address)[i]) * 0x100000001b3ULL;
    return static_cast<U32>(mixed(seed, 0) >> 32) | 1U;
}

/// Lets the thread's integers count as unset, if any of these bytes may be.
RS_COLD void look_for_unset(const void* bytes, U64 size) {
    RS_SHARE_REGISTERS(look_for_unset);
    bool& holds_unset = thread_state()->holds_unset;
    RS_ROLLED
    for (U64 i = 0; i + 2 <= size && !holds_unset; i += 2) {
        U16 half = 0;
        memcpy(&half, static_cast<const char*>(bytes) + i, sizeof half);
        if (half == static_cast<U16>(unset_word)) holds_unset = true;
    }
}

constexpr int slots_in_snapshot = 16;

/// A Stack's or an Array's slots, with the one being accessed.
struct Visit {
    SourceLine where;
    const char* slots;
    U32 slot_size;
    int size, capacity, index;
    int first, end; ///< those that a snapshot holds
};

/// Whether this thread records the slots around that one: it does if it is chosen and they have changed.
RS_COLD bool needs_snapshot(Visit& visit) {
    RS_SHARE_REGISTERS(needs_snapshot);
    const bool inside = visit.index >= 0 && visit.index < visit.size;
    if (inside) look_for_unset(visit.slots + I64{visit.index} * visit.slot_size, visit.slot_size);
    if (!is_chosen()) return false;

    const int nearest = inside ? visit.index : (visit.index < 0 ? 0 : visit.size - 1);
    visit.first = nearest < slots_in_snapshot ? 0 : nearest + 1 - slots_in_snapshot;
    visit.end = visit.size - visit.first < slots_in_snapshot ? visit.size : visit.first + slots_in_snapshot;
    const char* start = visit.slots + I64{visit.first} * visit.slot_size;
    const U64 bytes = U64{visit.slot_size} * (visit.end - visit.first);
    look_for_unset(start, bytes);
    U32& last = thread_state()->snapshot;
    const U32 before = last;
    last = hash_of_bytes(start, bytes, mixed(reinterpret_cast<U64>(start), visit.size));
    return last != before;
}

RS_COLD void write_slot_head(const Visit& visit, int slot) {
    RS_SHARE_REGISTERS(write_slot_head);
    const U32 site = intern({"slots", visit.where});
    const Payload head = {{slot < visit.end ? static_cast<U32>(slot) : unknown, static_cast<U32>(visit.size),
                           static_cast<U32>(visit.capacity), slot == visit.first ? 1U : 0U}};
    append(control().detail_capacity, make_record(site, EventKind::Slots, head));
}

/// Comes before each access.
template <class T>
RS_COLD void visit_slots(SourceLine where, const T* slots, int size, int capacity, int index) {
    RS_SHARE_REGISTERS(visit_slots<T>);
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    Visit visit{where, reinterpret_cast<const char*>(slots), sizeof(T), size, capacity, index, 0, 0};
    if (!needs_snapshot(visit)) return;
    RS_ROLLED
    for (int i = visit.first; i == visit.first || i < visit.end; ++i) {
        write_slot_head(visit, i);
        Walker walker{{"", {"", 0}}, EventKind::SlotValue, true, false};
        if (i < visit.end) walk(walker, slots[i]);
    }
}

template <class T>
RS_DEVICE void visit(SourceLine where, const T* slots, int size, int capacity, I64 index) {
    if constexpr (!has_slots<T>) {
        if (RS_UNLIKELY(armed() && in_program())) visit_slots(where, slots, size, capacity, clamped(index));
    }
}

} // namespace probe

/// While the probe is armed, marks a variable or field as not written, as a push does for a whole slot.
template <class T>
RS_DEVICE T& unset(T& item) {
    if (RS_UNLIKELY(probe::armed() && probe::in_program())) probe::make_unset(&item, 1, false);
    return item;
}

} // namespace raystack
