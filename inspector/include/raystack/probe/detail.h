// Records a chosen thread's detail; or, while gathering, the one thing that is wanted of every thread.
#pragma once

#include <raystack/probe/thread.h>

namespace raystack::probe {

RS_COLD bool is_gathered(const Origin& origin, const Path* path) {
    RS_SHARE_REGISTERS(is_gathered);
    const Gathering& wanted = control().gathering;
    if (wanted.line != 0 && wanted.line != origin.where.line) return false;
    if (path == nullptr || path->depth == 0) return hash_of_name(origin.name) == wanted.name;
    char name[sizeof(Site::name)];
    spell(name, origin, path);
    return hash_of_name(name) == wanted.name;
}

/// A gathered value says whose it is, since nothing else is recorded.
RS_COLD void append_gathered(ThreadState& state, const Record& record) {
    RS_SHARE_REGISTERS(append_gathered);
    state.gathered = true;
    if (state.named_pixel || (in_program() && spot().in_a_plane))
        append(control().capacity,
               make_record(record.site, EventKind::Pixel, {{state.x, state.y, state.sample}}));
    append(control().capacity, record);
}

/// For a thread that `wants_detail`.
RS_DEVICE void append_value(const Origin& origin, const Path* path, Record& record) {
    if (gathering() && (record.kind != EventKind::Value || !is_gathered(origin, path))) return;
    record.site = static_cast<U16>(intern(origin, path));
    if (gathering()) return append_gathered(*thread_state(), record);
    append(control().detail_capacity, record);
}

/// Follows a gathered sample's rays and pushes. A program need not say where a sample ends, so there each
/// rise is recorded, and the host keeps the last.
RS_COLD void count_step(EventKind kind, U32 slots) {
    RS_SHARE_REGISTERS(count_step);
    ThreadState* state = gathering_state();
    if (state == nullptr) return;
    const bool of_rays = control().gathering.harvest == Harvest::PathLength;
    const U16& count = of_rays ? state->rays : state->high_water;
    const U16 before = count;
    if (kind == EventKind::Ray && state->rays < 0xffff) ++state->rays;
    if (kind == EventKind::Push && slots > state->high_water) state->high_water = static_cast<U16>(slots);
    const bool due = in_program() ? count != before : kind == EventKind::Result && count > 0;
    if (!due || control().gathering.harvest == Harvest::Value) return;
    const U32 site = intern_text(of_rays ? "path length" : "stack high-water mark");
    append_gathered(*state, make_record(site, EventKind::Value, {{count}}, ScalarType::Unsigned, 1));
}

RS_COLD void write_detail(Origin origin, EventKind kind, U32 a, U32 b) {
    RS_SHARE_REGISTERS(write_detail);
    if (gathering()) {
        if (kind == EventKind::Push && a < b) count_step(kind, a + 1);
    } else if (wants_detail()) {
        append(control().detail_capacity, make_record(intern(origin), kind, {{a, b}}));
    }
}

} // namespace raystack::probe
