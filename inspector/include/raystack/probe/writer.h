// Writes records. The entry points stay out of line, so a probe site adds only a call to the kernel.
#pragma once

#include <raystack/probe/ambient.h>

namespace raystack::probe {

/// What a record is called, and where it comes from. The strings must be literals.
struct Origin {
    const char* name;
    SourceLine where;
};

/// Copies as much of the text's end as fits.
template <int Size>
RS_DEVICE void copy_text(char (&target)[Size], const char* text) {
    int length = 0;
    while (text[length] != 0) ++length;
    const int skipped = length < Size ? 0 : length - (Size - 1);
    for (int i = skipped; i <= length; ++i) target[i - skipped] = text[i];
}

/// The origin's slot in the site table, adding it if it is new; `site_slots` if the table is full.
RS_COLD U32 intern(Origin origin) {
    U64 key = reinterpret_cast<U64>(origin.name) * 0x9e3779b97f4a7c15ULL;
    key = ((key ^ (key >> 29)) + reinterpret_cast<U64>(origin.where.file)) * 0xd6e8feb86659fd93ULL;
    key = (((key ^ (key >> 32)) + static_cast<U32>(origin.where.line)) * 0x9e3779b97f4a7c15ULL) | 1ULL << 63;

    Tables& tables = *control().tables;
    for (U32 tries = 0; tries < site_slots; ++tries) {
        const U32 slot = (static_cast<U32>(key >> 40) + tries) % site_slots;
        U64 found = peek(&tables.keys[slot]);
        if (found == 0) found = claim(&tables.keys[slot], key);
        if (found == key) return slot;
        if (found != 0) continue;

        const U32 index = fetch_add(&tables.counters.sites, 1U);
        if (index >= site_capacity) return slot; // the host counts its records as dropped
        Site& site = tables.sites[index];
        site.slot = slot;
        site.line = origin.where.line;
        copy_text(site.name, origin.name);
        copy_text(site.file, origin.where.file);
        return slot;
    }
    return site_slots;
}

/// Appends a record if fewer than `limit` are there, and counts it as dropped otherwise.
RS_DEVICE void append(U32 limit, U32 site, EventKind kind, const Payload& payload,
                      ScalarType type = ScalarType::Float, U32 count = 0) {
    Counters& counters = control().tables->counters;
    const U32 index = peek(&counters.records) < limit ? fetch_add(&counters.records, 1U) : unknown;
    if (index >= control().capacity) {
        fetch_add(&counters.dropped, 1ULL);
        return;
    }
    control().records[index] = {control().launch,
                                block_index(),
                                static_cast<U16>(thread_index()),
                                static_cast<U16>(site),
                                kind,
                                type,
                                static_cast<U8>(count),
                                0,
                                payload};
}

RS_DEVICE bool is_chosen(const ThreadState* state) {
    return capturing() && state != nullptr && state->x == control().x && state->y == control().y;
}

RS_DEVICE bool wants_detail(const ThreadState* state) {
    return is_chosen(state) &&
           (state->sample == unknown || state->sample - control().first_detail < control().detail_count);
}

RS_COLD void write_detail(Origin origin, EventKind kind, Payload payload, ScalarType type = ScalarType::Float,
                          U32 count = 0) {
    if (wants_detail(thread_state(false)))
        append(control().detail_capacity, intern(origin), kind, payload, type, count);
}

RS_COLD void write_summary(Origin origin, EventKind kind, Payload payload) {
    if (is_chosen(thread_state(false))) append(control().capacity, intern(origin), kind, payload);
}

RS_COLD void write_pixel(Origin origin, U32 x, U32 y) {
    ThreadState* state = thread_state(!capturing() || (x == control().x && y == control().y));
    if (state == nullptr) return;
    *state = {state->key, x, y, unknown, 0, false};
    write_summary(origin, EventKind::Pixel, {{x, y}});
}

RS_COLD void write_sample(Origin origin, U32 sample) {
    ThreadState* state = thread_state(!capturing());
    if (state == nullptr) return;
    *state = {state->key, state->x, state->y, sample, 0, false};
    write_summary(origin, EventKind::Sample, {{sample}});
}

RS_COLD void write_finding(Origin origin, FindingKind kind, U32 a, U32 b) {
    ThreadState* state = thread_state(!capturing());
    if (state == nullptr || (capturing() && !is_chosen(state))) return;

    if (kind == FindingKind::Nan || kind == FindingKind::Inf || kind == FindingKind::Negative) {
        if (state->saw_bad_value) return;
        state->saw_bad_value = true;
    }
    const U32 site = intern(origin);
    const bool repeat = state->last_finding == site + 1;
    if (repeat && !wants_detail(state)) return;
    state->last_finding = site + 1;
    append(repeat ? control().detail_capacity : control().capacity, site, EventKind::Finding,
           {{static_cast<U32>(kind), a, b, state->x, state->y, state->sample}});
}

/// Reports a finding. Even a dormant probe flags the thread.
RS_DEVICE void report(Origin origin, FindingKind kind, int a = 0, int b = 0) {
    if (enabled) flag_thread();
    if (armed()) write_finding(origin, kind, static_cast<U32>(a), static_cast<U32>(b));
}

} // namespace raystack::probe
