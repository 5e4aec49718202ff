#pragma once

#include <raystack/probe/slots.h>

namespace raystack {

#ifdef RAYSTACK_DISABLE

template <class T>
using Pointer = T*;

template <class T, int Count>
struct Array {
    Array() = default;
    RS_DEVICE constexpr Array(Zeroed) : slots{} {}

    RS_DEVICE static constexpr int size() { return Count; }
    RS_DEVICE T* data() { return slots; }
    RS_DEVICE const T* data() const { return slots; }
    RS_DEVICE T* begin() { return slots; }
    RS_DEVICE const T* begin() const { return slots; }
    RS_DEVICE T* end() { return slots + Count; }
    RS_DEVICE const T* end() const { return slots + Count; }
    RS_DEVICE operator T*() { return slots; }
    RS_DEVICE operator const T*() const { return slots; }

    T slots[Count];
};

#else

/// A pointer into an Array. It may point anywhere, but using it outside is a finding. `*`, `->`, `++` and `--`
/// cannot know their line, so the finding names the last `+`, `-`, `+=` or `-=`, or where it was made.
template <class T>
class Pointer {
public:
    Pointer() = default;
    RS_DEVICE Pointer(T* slots, int count, I64 index, SourceLine where)
        : slots_(slots), count_(count), index_(probe::clamped(index)), where_(where) {}
    template <class Slots, class = typename Slots::HasSlots>
    RS_DEVICE Pointer(Slots& array, SourceLine where = SourceLine::here())
        : Pointer(array.data(), array.size(), 0, where) {}

    RS_DEVICE T& operator*() const {
        probe::visit(where_, slots_, count_, count_, index_);
        if (!RS_UNLIKELY(static_cast<U32>(index_) >= static_cast<U32>(count_))) return slots_[index_];
        probe::report({"[]", where_}, FindingKind::OutOfBounds, index_, count_);
        return probe::cleared(const_cast<probe::Plain<T>&>(slots_[count_]));
    }
    RS_DEVICE T* operator->() const { return &**this; }
    RS_DEVICE T& operator[](LocatedIndex at) const { return *moved(at.index, at.where); }

    RS_DEVICE Pointer operator+(LocatedIndex by) const { return moved(by.index, by.where); }
    RS_DEVICE Pointer& operator+=(LocatedIndex by) { return *this = moved(by.index, by.where); }
    RS_DEVICE Pointer& operator-=(LocatedIndex by) { return *this = moved(-by.index, by.where); }
    RS_DEVICE Pointer operator-(LocatedIndex by) const { return moved(-by.index, by.where); }
    RS_DEVICE Pointer& operator++() { return *this = moved(1, where_); }
    RS_DEVICE Pointer& operator--() { return *this = moved(-1, where_); }
    RS_DEVICE Pointer operator++(int) { return (++*this).moved(-1, where_); }
    RS_DEVICE Pointer operator--(int) { return (--*this).moved(1, where_); }

    friend RS_DEVICE I64 operator-(Pointer a, Pointer b) { return a.slots_ - b.slots_ + a.index_ - b.index_; }
    friend RS_DEVICE bool operator==(Pointer a, Pointer b) { return a - b == 0; }
    friend RS_DEVICE bool operator!=(Pointer a, Pointer b) { return a - b != 0; }
    friend RS_DEVICE bool operator<(Pointer a, Pointer b) { return a - b < 0; }
    friend RS_DEVICE bool operator<=(Pointer a, Pointer b) { return a - b <= 0; }
    friend RS_DEVICE bool operator>(Pointer a, Pointer b) { return a - b > 0; }
    friend RS_DEVICE bool operator>=(Pointer a, Pointer b) { return a - b >= 0; }

    /// Gives up the checks.
    template <class Target, class = decltype(static_cast<Target*>(static_cast<T*>(nullptr)))>
    RS_DEVICE operator Target*() const {
        return slots_ + index_;
    }

    /// A watch shows the index.
    friend RS_DEVICE void raystack_fields(probe::Tag<Pointer>, const Pointer* at, probe::Walker& walker) {
        probe::walk(walker, at->index_);
    }

private:
    RS_DEVICE Pointer moved(I64 by, SourceLine where) const { return {slots_, count_, index_ + by, where}; }

    T* slots_;
    int count_;
    int index_;
    SourceLine where_;
};

/// Stands in for `T items[Count]`. An index outside it is a finding, and lands in a spare slot. While the probe
/// is armed, its fields start unset.
template <class T, int Count>
class Array {
public:
    using HasSlots = void;

    RS_DEVICE Array() {
        if (RS_UNLIKELY(probe::armed() && probe::in_program())) begin_life();
    }
    RS_DEVICE constexpr Array(Zeroed) : slots_{}, stamp_(0) {}

    RS_DEVICE static constexpr int size() { return Count; }

    /// Not checked.
    RS_DEVICE T* data() { return prepared(); }
    RS_DEVICE const T* data() const { return prepared(); }
    template <class Target, class = decltype(static_cast<Target*>(static_cast<T*>(nullptr)))>
    RS_DEVICE operator Target*() {
        return prepared();
    }

    RS_DEVICE T& operator[](LocatedIndex at) { return *(*this + at); }
    RS_DEVICE const T& operator[](LocatedIndex at) const { return *(*this + at); }
    RS_DEVICE Pointer<T> operator+(LocatedIndex at) { return {prepared(), Count, at.index, at.where}; }
    RS_DEVICE Pointer<const T> operator+(LocatedIndex at) const { return {prepared(), Count, at.index, at.where}; }
    RS_DEVICE Pointer<T> begin(SourceLine where = SourceLine::here()) { return *this + LocatedIndex(0, where); }
    RS_DEVICE Pointer<T> end(SourceLine where = SourceLine::here()) { return *this + LocatedIndex(Count, where); }
    RS_DEVICE const T* begin() const { return prepared(); }
    RS_DEVICE const T* end() const { return prepared() + Count; }

    friend RS_DEVICE void raystack_fields(probe::Tag<Array>, const Array* array, probe::Walker& walker) {
        probe::walk_items(walker, array->data(), Count);
    }

private:
    RS_COLD void begin_life() {
        if (probe::is_shared(this)) return; // only emulation gets here, and only once for all blocks
        stamp_ = probe::unset_word;
        probe::make_unset(slots_, Count, true);
    }

    /// Shared memory runs no constructor, so the block's first thread to come marks the slots, and the rest
    /// wait. An array that was copied or marked as a whole has `unset_word` for a stamp, and is left alone.
    RS_COLD void begin_life_in_shared() const {
        const U32 ready = static_cast<U32>(probe::mixed(probe::launch_stamp(), ~U64{probe::block_index()}) >> 32) | 3U;
        const U32 busy = ready - 1;
        for (U32 seen = probe::peek(&stamp_); seen != ready && seen != probe::unset_word;
             seen = probe::peek(&stamp_)) {
            if (seen == busy || probe::swap_if(&stamp_, seen, busy) != seen) continue;
            probe::make_unset(slots_, Count, false);
            probe::fence();
            probe::poke(&stamp_, ready);
        }
        probe::fence();
    }

    RS_DEVICE T* prepared() const {
        if (RS_UNLIKELY(probe::armed() && probe::in_program() && probe::is_shared(this))) begin_life_in_shared();
        return slots_;
    }

    mutable T slots_[Count + 1]; ///< the last is the spare
    mutable U32 stamp_;
};

#endif

} // namespace raystack
