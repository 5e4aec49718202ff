// Finds races: two threads on one element, one of them writing and one not atomically, with no barrier or
// launch between them.
//
// A hash table gives each element that a launch touches a cell. For reads, writes and atomics each, the cell
// keeps two witnesses that are as far apart as any: of different blocks if it can, or else from after the
// last barrier, and of different warps. Whoever races with any earlier access also races with one of these.
#pragma once

#include <raystack/probe/thread.h>

namespace raystack::probe {

/// A cell's state: two bits for each kind of access, these two, and the launch above them.
enum Witnessed : U32 { ByNone, ByOne, ByTwo, ByTwoBlocks };
constexpr U32 cell_locked = 1U << 6, cell_raced = 1U << 7;

RS_DEVICE U32 witnessed(U32 state, U32 kind) {
    return state >> 2 * kind & 3U;
}

RS_DEVICE bool conflict(U32 kind, U32 other) {
    return kind != other || kind == static_cast<U32>(AccessKind::Write);
}

RS_DEVICE bool concurrent(const Witness& a, const Witness& b) {
    if (a.block != b.block) return true;
    if (a.thread == b.thread || a.barriers != b.barriers) return false;
    return a.thread / 32 != b.thread / 32 || a.warp_barriers == b.warp_barriers;
}

/// Null if the table has no room. Keys carry their launch, so those of earlier launches count as free.
RS_COLD Cell* cell_of(U64 address, U32 size, bool shared) {
    RS_SHARE_REGISTERS(cell_of);
    // Blocks that are this far apart do not run at the same time, and can use the same cells.
    const U32 blocks_apart = block_size() < 64 ? 8192 : (1U << 19) / block_size();
    if (shared) address = U64{1} << 47 | U64{block_index() % blocks_apart} << 32 | (address & 0xffffffffU);
    const U64 launch = launch_stamp() % 0xffffU + 1;
    const U64 key = launch << 48 | (address & 0xffffffffffffULL);
    const U64 ordinal = address / size; // neighbours get neighbouring cells
    RS_ROLLED
    for (U64 tries = 1; tries <= 48; ++tries) {
        const auto start = static_cast<U32>(mixed(ordinal / 32, tries << 56) >> 33);
        Cell* cell =
            control().cells + (start << 5 | static_cast<U32>(ordinal % 32)) % control().cell_capacity;
        U64 found = peek(&cell->key);
        if (found >> 48 != launch) {
            const U64 stale = found;
            found = swap_if(&cell->key, stale, key);
            if (found == stale) return cell;
        }
        if (found == key) return cell;
    }
    return nullptr;
}

/// Returns the new count of witnesses.
RS_DEVICE U32 add_witness(Witness (&pair)[2], U32 count, const Witness& now) {
    if (count == ByTwoBlocks) return count;
    const Witness& first = pair[0];
    if (count != ByNone && now.block != first.block) {
        pair[1] = now;
        return ByTwoBlocks;
    }
    const bool same_warp = count != ByNone && now.thread / 32 == first.thread / 32;
    const bool two_warps = count == ByTwo && pair[1].thread / 32 != first.thread / 32;
    if (count == ByNone || now.barriers != first.barriers ||
        (same_warp && !two_warps && now.warp_barriers != first.warp_barriers)) {
        pair[0] = now;
        return ByOne;
    }
    if (two_warps || now.thread == first.thread) return count;
    pair[1] = now;
    return ByTwo;
}

struct Race {
    bool found = false;
    Witness other{};
    U32 other_kind = 0;
};

/// Whether the cell has nothing to learn from this access and nothing new to say about it. Then an element
/// that every thread reads needs no lock.
RS_DEVICE bool is_settled(U32 state, U32 kind) {
    if (witnessed(state, kind) != ByTwoBlocks) return false;
    bool quiet = true;
    for (U32 other = 0; other < 3; ++other)
        quiet = quiet && !(conflict(kind, other) && witnessed(state, other));
    return quiet || (state & cell_raced) != 0;
}

/// The cell is locked. Returns its new state.
RS_DEVICE U32 meet_witnesses(Cell& cell, U32 state, U32 kind, const Witness& now, Race& race) {
    RS_ROLLED
    for (U32 other = 0; other < 3 && !race.found; ++other) {
        const U32 count = conflict(kind, other) ? witnessed(state, other) : ByNone;
        for (U32 i = 0; i < count && i < 2 && !race.found; ++i)
            race = {concurrent(now, cell.witnesses[other][i]), cell.witnesses[other][i], other};
    }
    const U32 count = add_witness(cell.witnesses[kind], witnessed(state, kind), now);
    return (state & ~(3U << 2 * kind)) | count << 2 * kind | (race.found ? cell_raced : 0);
}

RS_COLD Race find_race(const void* address, U32 size, bool shared, AccessKind access, U32 site) {
    RS_SHARE_REGISTERS(find_race);
    Race race;
    Cell* cell = cell_of(reinterpret_cast<U64>(address), size, shared);
    if (cell == nullptr) {
        fetch_add(&control().tables->counters.untracked, U64{1});
        return race;
    }
    const ThreadState& thread = *thread_state();
    const Witness now = {block_index(), static_cast<U16>(thread_index()), static_cast<U16>(site),
                         thread.barriers, thread.warp_barriers};
    const U32 kind = static_cast<U32>(access), blank = launch_stamp() << 8;
    for (bool done = false; !done;) {
        const U32 seen = peek(&cell->state);
        U32 state = (seen & ~0xffU) == blank ? seen & ~cell_locked : blank;
        if (is_settled(state, kind)) break;
        if ((seen & cell_locked) != 0 || swap_if(&cell->state, seen, seen | cell_locked) != seen) continue;
        fence();
        if (shared && cell->owner != now.block) state = blank;
        cell->owner = now.block;
        state = meet_witnesses(*cell, state, kind, now, race);
        fence();
        poke(&cell->state, state);
        done = true;
    }
    return race;
}

enum class Reach { Block, Warp, SomeLanes };

/// A barrier of some lanes counts in the low bits, so that the whole warp agrees again after its next.
RS_COLD void count_barrier(Reach reach) {
    RS_SHARE_REGISTERS(count_barrier);
    ThreadState& state = *thread_state();
    if (reach == Reach::Warp) state.warp_barriers |= 15U;
    ++state.warp_barriers;
    if (reach != Reach::Block) return;
    state.warp_barriers = 0;
    ++state.barriers;
}

} // namespace raystack::probe

namespace raystack {

/// Tells the race detector of a barrier that it cannot see, such as a cooperative group's. Every thread of
/// the block, or of the warp, calls it.
RS_DEVICE void note_block_barrier() {
    if (RS_UNLIKELY(probe::armed() && probe::in_program())) probe::count_barrier(probe::Reach::Block);
}
RS_DEVICE void note_warp_barrier(U32 lanes = 0xffffffffU) {
    if (RS_UNLIKELY(probe::armed() && probe::in_program()))
        probe::count_barrier(lanes == 0xffffffffU ? probe::Reach::Warp : probe::Reach::SomeLanes);
}

} // namespace raystack
