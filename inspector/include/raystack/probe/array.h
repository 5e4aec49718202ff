#pragma once

#include <raystack/probe/slots.h>

namespace raystack {

#ifdef RAYSTACK_DISABLE

template <class T>
using Pointer = T*;

template <class T, int Count>
using Array = T[Count];

#else

namespace probe {

template <class T>
RS_COLD void begin_life(T* slots, int count, U32* stamp) {
    RS_SHARE_REGISTERS(begin_life<T>);
    if (is_shared(stamp)) return; // only emulation gets here, and only once for all blocks
    *stamp = unset_word;
    make_unset(slots, count, true);
}

/// Shared memory runs no constructor, so the block's first thread to come marks the slots, and the rest
/// wait. An array that was copied or marked as a whole has `unset_word` for a stamp, and is left alone.
template <class T>
RS_COLD void begin_life_in_shared(T* slots, int count, U32* stamp) {
    RS_SHARE_REGISTERS(begin_life_in_shared<T>);
    const U32 ready = static_cast<U32>(mixed(launch_stamp(), ~U64{block_index()}) >> 32) | 3U;
    const U32 busy = ready - 1;
    for (U32 seen = peek(stamp); seen != ready && seen != unset_word; seen = peek(stamp)) {
        if (seen == busy || swap_if(stamp, seen, busy) != seen) continue;
        make_unset(slots, count, false);
        fence();
        poke(stamp, ready);
    }
    fence();
}

} // namespace probe

template <class T, int Count>
class Array;

/// A pointer into an Array. It may point anywhere, but using it outside is a finding. `*`, `->`, `++` and
/// `--` cannot know their line, so the finding names the last `+`, `-`, `+=` or `-=`, or where it was made.
template <class T>
class Pointer {
public:
    Pointer() = default;
    RS_DEVICE Pointer(T* slots, int count, I64 index, SourceLine where)
        : slots_(slots), count_(count), index_(probe::clamped(index)), where_(where) {}
    template <class Item, int Count>
    RS_DEVICE Pointer(const Array<Item, Count>& array, SourceLine where = SourceLine::here())
        : Pointer(array.prepared(), Count, 0, where) {}
    template <class Item, int Count>
    RS_DEVICE Pointer(Array<Item, Count>& array, SourceLine where = SourceLine::here())
        : Pointer(array.writable(), Count, 0, where) {}
    template <class Item, class = decltype(static_cast<T*>(static_cast<Item*>(nullptr)))>
    RS_DEVICE Pointer(const Pointer<Item>& other)
        : Pointer(other.slots_, other.count_, other.index_, other.where_) {}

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
    template <class>
    friend class Pointer;

    RS_DEVICE Pointer moved(I64 by, SourceLine where) const { return {slots_, count_, index_ + by, where}; }

    T* slots_;
    int count_;
    int index_;
    SourceLine where_;
};

/// Stands in for `T items[Count]`. An index outside it is a finding, and lands in a spare slot. While the
/// probe is armed, its fields start unset.
template <class T, int Count>
class Array {
public:
    using HasSlots = void;

    RS_DEVICE Array() {
        if (RS_UNLIKELY(probe::armed() && probe::in_program())) probe::begin_life(slots_, Count, &stamp_);
    }

    /// Gives up the checks.
    template <class Target, class = decltype(static_cast<Target*>(static_cast<T*>(nullptr)))>
    RS_DEVICE operator Target*() {
        return writable();
    }
    template <class Target, class = decltype(static_cast<Target*>(static_cast<const T*>(nullptr)))>
    RS_DEVICE operator Target*() const {
        return prepared();
    }

    RS_DEVICE T& operator*() { return *writable(); }
    RS_DEVICE T* operator->() { return writable(); }
    RS_DEVICE T& operator[](LocatedIndex at) { return *(*this + at); }
    RS_DEVICE const T& operator[](LocatedIndex at) const { return *(*this + at); }
    RS_DEVICE Pointer<T> operator+(LocatedIndex at) { return {writable(), Count, at.index, at.where}; }
    RS_DEVICE Pointer<const T> operator+(LocatedIndex at) const {
        return {prepared(), Count, at.index, at.where};
    }

    // For a range-based loop. It has no members of its own, since RAYSTACK_DISABLE makes it a plain array.
    friend RS_DEVICE T* begin(Array& array) { return array.writable(); }
    friend RS_DEVICE T* end(Array& array) { return array.prepared() + Count; }
    friend RS_DEVICE const T* begin(const Array& array) { return array.prepared(); }
    friend RS_DEVICE const T* end(const Array& array) { return array.prepared() + Count; }

    friend RS_DEVICE void raystack_fields(probe::Tag<Array>, const Array* array, probe::Walker& walker) {
        probe::walk_items(walker, array->prepared(), Count);
    }

private:
    template <class>
    friend class Pointer;

    RS_DEVICE T* prepared() const {
        if (RS_UNLIKELY(probe::armed() && probe::in_program() && probe::is_shared(this)))
            probe::begin_life_in_shared(slots_, Count, &stamp_);
        return slots_;
    }

    /// One in global memory has had no constructor either. The stamp keeps a copy of it in shared memory as
    /// it is.
    RS_DEVICE T* writable() {
        if (RS_UNLIKELY(probe::armed() && probe::in_program() && !probe::is_shared(this)))
            stamp_ = probe::unset_word;
        return prepared();
    }

    mutable T slots_[Count + 1]; ///< the last is the spare
    mutable U32 stamp_;
};

#endif

} // namespace raystack
