// What an armed probe does about each read and write of a Tracked array.
#pragma once

#include <raystack/probe/shadow.h>
#include <raystack/probe/slots.h>

namespace raystack::probe {

constexpr U32 races_accepted = 1U << 31, infinity_accepted = 1U << 30, hash_bits = (1U << 29) - 1;

/// A GPU cannot read the host's strings. So an array that the host made has a hash, and no text.
struct ArrayLabel {
    const char* text;
    U32 bits; ///< that hash, and what is accepted

    RS_DEVICE U32 hash() const { return text != nullptr ? hash_of_name(text) : bits & hash_bits; }
};

/// The array's hash, once the host can tell the name from it.
RS_COLD U32 published(const ArrayLabel& array) {
    RS_SHARE_REGISTERS(published);
    if (array.text != nullptr) intern_text(array.text);
    return array.hash();
}

struct Touch {
    ArrayLabel array;
    const void* address;
    U32 index;
    SourceLine where;
};

/// Whether no one has stored a NaN or an infinity in that array before.
RS_DEVICE bool is_first_to_spoil(U32 array) {
    RS_ROLLED
    for (U32 tries = 0; tries < spoiled_slots; ++tries) {
        U64* entry = &control().tables->spoiled[(array / 2 + tries) % spoiled_slots];
        const U64 found = claim(entry, array);
        if (found == 0 || found == array) return found == 0;
    }
    return false;
}

/// Keeps what led up to a finding from being overwritten before the host has read it.
RS_DEVICE void hold_log() {
    Tables& tables = *control().tables;
    if (peek(&tables.log_until) == 0 && control().logged_array == 0)
        swap_if(&tables.log_until, U64{0}, peek(&tables.logged) + control().log_capacity / 2);
}

RS_COLD void log_access(const Record& record) {
    RS_SHARE_REGISTERS(log_access);
    const U32* words = record.payload.words;
    if (control().log == nullptr) return;
    if (control().logged_array != 0 &&
        (words[AccessedArray] != control().logged_array || words[AccessedIndex] != control().logged_index))
        return;
    Tables& tables = *control().tables;
    const U64 until = peek(&tables.log_until);
    if (until != 0 && peek(&tables.logged) >= until) return;
    control().log[fetch_add(&tables.logged, U64{1}) % control().log_capacity] = record;
}

RS_COLD void write_access(const Touch& touch, U32 size, AccessKind kind, ScalarType type, Packed& packed) {
    RS_SHARE_REGISTERS(write_access);
    const Origin origin = {"[]", touch.where};
    const U32 site = intern(origin), array = published(touch.array);
    const bool shared = is_shared(touch.address);
    packed.payload.words[AccessedArray] = array;
    packed.payload.words[AccessedIndex] = touch.index;
    packed.payload.words[HowAccessed] = static_cast<U32>(kind);
    packed.payload.words[AccessInShared] = shared ? 1 : 0;
    const Record record =
        make_record(site, EventKind::Access, packed.payload, type, packed.count, packed.unset);
    if (is_chosen()) append(control().detail_capacity, record);
    log_access(record);

    if (control().cells == nullptr || (touch.array.bits & races_accepted) != 0 || is_local(touch.address))
        return;
    const Race race = find_race(touch.address, size, shared, kind, site);
    if (!race.found) return;
    const Payload more = {{static_cast<U32>(kind), race.other_kind, race.other.block, race.other.thread,
                           race.other.site, shared ? 1U : 0U}};
    hold_log();
    write_finding(origin, FindingKind::Race, Evidence{touch.index, shared ? 1U : 0U, array, &more});
}

/// Only an array's first such write is a finding: the rest, and what its readers compute, follow from it.
RS_COLD void write_spoiled(const Touch& touch, bool nan, bool written) {
    RS_SHARE_REGISTERS(write_spoiled);
    const U32 array = touch.array.hash();
    if (written && is_first_to_spoil(array)) {
        hold_log();
        write_finding({"[]", touch.where}, nan ? FindingKind::Nan : FindingKind::Inf,
                      Evidence{touch.index, is_shared(touch.address) ? 1U : 0U, array});
    }
    RS_ROLLED
    for (const U64& entry : control().tables->spoiled)
        if (peek(&entry) == array) thread_state()->saw_bad_value = true;
}

/// `before` is for an atomic; otherwise it is the value again.
template <class T>
RS_COLD void track(const Touch& touch, AccessKind kind, const T& before, const T& value) {
    RS_SHARE_REGISTERS(track<T>);
    if (mode() != Mode::Probing) return;
    constexpr Run run = flattened<T>();
    constexpr int room = is_wide(run.type) ? AccessedArray / 2 : AccessedArray;
    const void* bytes = &value;
    Packed packed;
    if (kind == AccessKind::Atomic && run.count == 1) pack<run.type, run.size>(packed, &before, 1);
    const bool was_bad = packed.has_nan || packed.has_infinity;
    pack<run.type, run.size>(packed, bytes, run.count < room ? run.count : room);
    write_access(touch, sizeof(T), kind, run.type, packed); // NOLINT(bugprone-sizeof-expression)

    Walker walker{{"", touch.where}, EventKind::Value, false, false};
    walk(walker, *static_cast<const T*>(bytes));
    if (walker.has_nan || (walker.has_infinity && (touch.array.bits & infinity_accepted) == 0))
        write_spoiled(touch, walker.has_nan, kind != AccessKind::Read && !was_bad);
}

} // namespace raystack::probe
