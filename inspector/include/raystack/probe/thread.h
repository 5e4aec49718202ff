// What a thread is working on, and whether it is the one being captured.
#pragma once

#include <raystack/probe/writer.h>

namespace raystack::probe {

RS_DEVICE ThreadState fresh_state(U64 key) {
    const Spot guess = in_program() ? spot() : Spot{unknown, unknown, false};
    ThreadState state{};
    state.key = key;
    state.x = guess.x;
    state.y = guess.y;
    state.sample = unknown;
    return state;
}

#ifdef __CUDA_ARCH__

RS_DEVICE void flag_thread() {
#ifdef RS_HAS_MARKS
    marks[threadIdx.x] = 1;
#else
    if (control().flagged != nullptr) control().flagged[index_in_launch()] = 1;
#endif
}

/// A GPU's order of warps cannot be chosen, so each waits its share of about two milliseconds instead.
RS_DEVICE void wait_for_turn() {
#ifndef RAYSTACK_THREAD
    const U64 all = U64{gridDim.x} * gridDim.y * gridDim.z * ((block_size() + 31) / 32);
    const U64 places = all < 8192 ? all : 8192; // about as many as a large card holds at once
    U64 place = warp_in_launch() % places;
    if (control().stagger == Stagger::Backward) place = places - 1 - place;
    if (control().stagger == Stagger::Shuffled) place = (mixed(warp_in_launch(), 1) >> 32) % places;
    for (const I64 start = clock64(); static_cast<U64>(clock64() - start) < place * 4000000 / places;) {
    }
#endif
}

RS_COLD void begin_thread(ThreadState* state, U64 key) {
    RS_SHARE_REGISTERS(begin_thread);
    *state = fresh_state(key);
    if (control().stagger != Stagger::None) wait_for_turn();
    U32* has_shape = &control().tables->counters.has_shape;
    if (control().wants_shape && peek(has_shape) == 0 && fetch_add(has_shape, 1U) == 0)
        append(control().capacity, make_record(intern_text(""), EventKind::Shape, launch_shape()));
}

/// This thread's state. When only capturing, it has none until `create` is set, and this gives null.
RS_COLD ThreadState* thread_state(bool create = false) {
    RS_SHARE_REGISTERS(thread_state);
    const U64 index = index_in_launch();
    const U64 key = U64{launch_stamp()} << 40 | (index + 1);
    const U32 capacity = control().thread_capacity;
    U32 slot = index < capacity ? static_cast<U32>(index) : static_cast<U32>(index) % capacity;
    if (mode() != Mode::Capturing) {
        ThreadState* state = control().threads + slot;
        if (state->key != key) begin_thread(state, key);
        return state;
    }
    RS_ROLLED
    for (U32 tries = 0; tries < capacity; ++tries, slot = slot + 1 == capacity ? 0 : slot + 1) {
        ThreadState* state = control().threads + slot;
        if (state->key == key) return state;
        if (state->key != 0) continue;
        if (!create) return nullptr;
        if (claim(&state->key, key) != 0) continue;
        *state = fresh_state(key);
        return state;
    }
    return nullptr;
}

#else

RS_DEVICE void flag_thread() {
    host_thread.flagged = true;
}

RS_DEVICE ThreadState* thread_state(bool create = false) {
    ThreadState& state = host_thread.state;
    if (state.key == 0 && (create || mode() != Mode::Capturing)) state = fresh_state(1);
    return state.key != 0 ? &state : nullptr;
}

#endif

RS_COLD bool is_chosen() {
    RS_SHARE_REGISTERS(is_chosen);
    if (!capturing() || gathering()) return false;
    if (control().choice == Choice::Thread) return index_in_launch() == control().chosen;
    if (control().choice == Choice::Warp) return warp_in_launch() == control().chosen;
    if (control().choice != Choice::Pixel) return control().choice == Choice::Everyone;
    const ThreadState* state = thread_state();
    return state != nullptr && state->x == control().x && state->y == control().y;
}

/// This thread's state, if it is on the sample that is gathered.
RS_DEVICE ThreadState* gathering_state() {
    ThreadState* state = thread_state();
    const bool wanted =
        state != nullptr && (state->sample == unknown || state->sample == control().gathering.sample);
    return wanted ? state : nullptr;
}

RS_DEVICE bool is_at_harvest() {
    const ThreadState* state = gathering_state();
    const Gathering& wanted = control().gathering;
    return state != nullptr && wanted.harvest == Harvest::Value && !state->gathered &&
           (wanted.bounce == any_bounce || wanted.bounce == state->rays);
}

RS_COLD bool wants_detail() {
    RS_SHARE_REGISTERS(wants_detail);
    if (gathering()) return is_at_harvest();
    if (mode() != Mode::Capturing || control().choice != Choice::Pixel) return is_chosen();
    const ThreadState* state = thread_state();
    if (state == nullptr || state->x != control().x || state->y != control().y) return false;
    return state->sample == unknown || state->sample - control().first_detail < control().detail_count;
}

RS_COLD void write_summary(const Origin& origin, EventKind kind, const Payload& payload) {
    RS_SHARE_REGISTERS(write_summary);
    const U32 limit = in_program() ? control().detail_capacity : control().capacity;
    if (is_chosen()) append(limit, make_record(intern(origin), kind, payload));
}

RS_DEVICE void begin_sample(ThreadState& state, U32 sample) {
    state.sample = sample;
    for (U32& found : state.found) found = 0;
    state.snapshot = 0;
    state.hit_distance = 0;
    state.saw_bad_value = state.saw_unset = state.gathered = false;
    state.rays = state.high_water = 0;
}

RS_COLD void write_pixel(SourceLine where, U32 x, U32 y) {
    RS_SHARE_REGISTERS(write_pixel);
    ThreadState* state =
        thread_state(control().choice != Choice::Pixel || (x == control().x && y == control().y));
    if (state == nullptr || (state->named_pixel && state->x == x && state->y == y)) return;
    const Origin origin = {"RS_PIXEL", where};
    if (in_program() && !state->named_pixel) intern(origin); // tells the host not to guess at pixels
    begin_sample(*state, state->named_pixel ? unknown : state->sample);
    state->named_pixel = true;
    state->x = x;
    state->y = y;
    write_summary(origin, EventKind::Pixel, {{x, y, state->sample}});
}

RS_COLD void write_sample(SourceLine where, U32 sample) {
    RS_SHARE_REGISTERS(write_sample);
    ThreadState* state = thread_state();
    if (state == nullptr) return;
    begin_sample(*state, sample);
    write_summary({"RS_SAMPLE", where}, EventKind::Sample, {{sample}});
}

} // namespace raystack::probe
