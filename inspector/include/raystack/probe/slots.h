// What Stack and Array share: marking fields as unset, and recording the slots as they stand.
#pragma once

#include <raystack/probe/events.h>

namespace raystack::probe {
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

    template <class Integer, class = decltype(static_cast<I64>(probe::Some<Integer>::passed()))>
    RS_DEVICE LocatedIndex(Integer&& value, SourceLine line = SourceLine::here())
        : index(static_cast<I64>(static_cast<Integer&&>(value))), where(line) {}
};

/// Builds a Stack or an Array at compile time, full of zeros, as a `__device__` variable needs.
struct Zeroed {};

namespace probe {

/// An index as a finding keeps it.
RS_DEVICE int clamped(I64 index) {
    return index > 0x7fffffff ? 0x7fffffff : (index < -0x7fffffff ? -0x7fffffff : static_cast<int>(index));
}

/// The word repeats every two bytes, so any field that is aligned holds it, wherever the item starts.
RS_COLD void fill_with_unset(void* address, U64 size) {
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
    if constexpr (__has_trivial_destructor(T) && !__is_polymorphic(T)) {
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
    for (U64 i = 0; i < size; ++i) seed = (seed ^ static_cast<const U8*>(address)[i]) * 0x100000001b3ULL;
    return static_cast<U32>(mixed(seed, 0) >> 32) | 1U;
}

template <class T>
RS_DEVICE bool has_unset_word(const T& slot) {
    const Copy<T>& copy = reinterpret_cast<const Copy<T>&>(slot);
    bool found = false;
    for (U64 i = 0; i + 2 <= sizeof copy; i += 2) {
        U16 half = 0;
        memcpy(&half, reinterpret_cast<const char*>(&copy) + i, sizeof half);
        found = found || half == static_cast<U16>(unset_word);
    }
    return found;
}

constexpr int slots_in_snapshot = 16;

/// Comes before each access. The chosen thread records the slots around that one, if they have changed.
template <class T>
RS_COLD void visit_slots(SourceLine where, const T* slots, int size, int capacity, int index) {
    ThreadState& state = *thread_state();
    if (!state.holds_unset && index >= 0 && index < size) state.holds_unset = has_unset_word(slots[index]);
    if (!is_chosen()) return;

    const int near_index = index < 0 ? 0 : (index < size ? index : size - 1);
    const int first = near_index < slots_in_snapshot ? 0 : near_index + 1 - slots_in_snapshot;
    const int end = size - first < slots_in_snapshot ? size : first + slots_in_snapshot;
    const U64 bytes = sizeof(T) * (end - first); // NOLINT(bugprone-sizeof-expression)
    const U32 hash = hash_of_bytes(slots + first, bytes, mixed(reinterpret_cast<U64>(slots + first), size));
    if (hash == state.snapshot) return;
    state.snapshot = hash;

    for (int i = first; i == first || i < end; ++i) {
        const Payload head = {{i < end ? static_cast<U32>(i) : unknown, static_cast<U32>(size),
                               static_cast<U32>(capacity), i == first ? 1U : 0U}};
        append(control().detail_capacity, make_record(intern({"slots", where}), EventKind::Slots, head));
        if (i == end) return;
        state.holds_unset = state.holds_unset || has_unset_word(slots[i]);
        Walker walker{{"", {"", 0}}, EventKind::SlotValue, true, false};
        walk(walker, slots[i]);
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
