// Decides which findings are news, and records those.
#pragma once

#include <raystack/probe/detail.h>

namespace raystack::probe {

/// False for a bad value that only follows from an earlier one of the same sample.
RS_DEVICE bool is_a_cause(ThreadState& state, FindingKind kind) {
    const bool unset = kind == FindingKind::UnsetRead;
    if (!unset && kind != FindingKind::Nan && kind != FindingKind::Inf && kind != FindingKind::Negative)
        return true;
    const bool first = !(unset ? state.saw_unset : state.saw_bad_value);
    state.saw_bad_value = true;
    state.saw_unset = state.saw_unset || unset;
    return first;
}

RS_DEVICE bool is_repeat(ThreadState& state, U32 group) {
    for (const U32 found : state.found)
        if (found == group + 1) return true;
    for (int i = remembered_findings - 1; i > 0; --i) state.found[i] = state.found[i - 1];
    state.found[0] = group + 1;
    return false;
}

/// Counts the occurrence, and says whether it also gets a record.
RS_COLD bool earns_record(U32 group, bool chosen) {
    RS_SHARE_REGISTERS(earns_record);
    if (control().tallies == nullptr || group >= site_slots * finding_kinds) return true;
    Tally& tally = control().tallies[group];
    const bool earliest = raise_to(&tally.earliest, ~(U64{control().launch} << 40 | index_in_launch()));
    const bool room =
        peek(&tally.seen) < recorded_per_finding && fetch_add(&tally.seen, U64{1}) < recorded_per_finding;
    if (earliest || room || chosen) return true;
    fetch_add(&tally.omitted, U64{1});
    poke(&control().tables->counters.has_omitted, 1U);
    return false;
}

/// What a finding says besides its kind.
struct Evidence {
    U32 a = 0, b = 0;
    U32 array = 0;
    const Payload* more = nullptr;
    const Path* path = nullptr;
};

RS_COLD void write_finding(const Origin& origin, FindingKind kind, const Evidence& evidence) {
    RS_SHARE_REGISTERS(write_finding);
    flag_thread();
    if (mode() == Mode::Repeating || gathering()) return;
    const bool chosen = is_chosen();
    if (mode() == Mode::Capturing && !chosen) return;
    ThreadState& state = *thread_state();
    if (!is_a_cause(state, kind) && evidence.array == 0) return; // an array's first bad write is always news

    const U32 site = intern(origin, evidence.path);
    const U32 group = site * finding_kinds + static_cast<U32>(kind);
    const bool repeat = is_repeat(state, group);
    const U32 position = state.findings;
    if (!repeat && state.findings < 0xffff) ++state.findings;
    if (repeat ? !wants_detail() : !earns_record(group, chosen)) return;

    const bool placed = state.named_pixel || (in_program() && spot().in_a_plane);
    const U32 flags = !in_program() ? 0 : (chosen ? 0 : NotChosen) | (state.named_pixel ? 0 : PixelGuessed);
    const U32 limit = repeat ? control().detail_capacity : control().capacity;
    const Payload payload = {{static_cast<U32>(kind), evidence.a, evidence.b, placed ? state.x : unknown,
                              placed ? state.y : unknown, state.sample, position, evidence.array}};
    append(limit, make_record(site, EventKind::Finding, payload, ScalarType::Float, flags));
    if (evidence.more != nullptr) append(limit, make_record(site, EventKind::More, *evidence.more));
}

RS_COLD void write_plain_finding(Origin origin, FindingKind kind, U32 a, U32 b) {
    RS_SHARE_REGISTERS(write_plain_finding);
    write_finding(origin, kind, Evidence{a, b});
}

/// Reports a finding. Even a dormant probe flags the thread, but with no call: the built-in kernel's dormant
/// side loses a sixth of its speed if it holds one.
RS_DEVICE void report(Origin origin, FindingKind kind, int a = 0, int b = 0) {
    if (enabled) flag_thread();
    if (armed()) write_plain_finding(origin, kind, static_cast<U32>(a), static_cast<U32>(b));
}

} // namespace raystack::probe
