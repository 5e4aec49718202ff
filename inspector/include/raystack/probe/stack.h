#pragma once

#include <raystack/probe/slots.h>

namespace raystack {
namespace probe {

/// Room for items, whether or not they have a default constructor.
template <class T, int Count, bool = has_default<T>>
struct Storage {
    T items[Count];

    RS_DEVICE T* data() { return items; }
    RS_DEVICE void put(int slot, const T& item) { items[slot] = item; }
};
template <class T, int Count>
struct Storage<T, Count, false> {
    alignas(T) U8 bytes[sizeof(T) * Count];

    RS_DEVICE T* data() { return reinterpret_cast<T*>(bytes); }
    RS_DEVICE void put(int slot, const T& item) { new (InPlace{data() + slot}) T(item); }
};

} // namespace probe

/// A stack of at most `Capacity` items. Misusing it is a finding, and never touches other memory.
///
/// Zeroed memory is an empty stack. Shared memory runs no constructor, so there one thread calls `reset`.
template <class T, int Capacity>
class Stack {
public:
    using HasSlots = void;

    RS_DEVICE Stack() : size_(0), withheld_(0) {}
    /// `limit` lowers the capacity at run time.
    RS_DEVICE explicit Stack(int limit) { reset(limit); }
    RS_DEVICE constexpr Stack(Zeroed) : storage_{}, size_(0), withheld_(0) {}

    RS_DEVICE void reset(int limit = Capacity) {
        size_ = 0;
        withheld_ = limit < 0 ? Capacity : (limit < Capacity ? Capacity - limit : 0);
    }
    RS_DEVICE void clear() { size_ = 0; }

    RS_DEVICE int size() const { return static_cast<int>(size_ <= Capacity ? size_ : 0); }
    RS_DEVICE int capacity() const {
        return static_cast<int>(withheld_ <= Capacity ? Capacity - withheld_ : 0);
    }
    RS_DEVICE bool empty() const { return size() == 0; }

    /// False if the stack is full; the item is then dropped.
    RS_DEVICE bool push(probe::Passed<T> item, SourceLine where = SourceLine::here()) {
        const int slot = size();
        if (!grow(where)) return false;
        storage_.put(slot, item);
        return true;
    }

    /// Pushes a slot whose fields are unset, to be filled in. A full stack gives a spare one.
    RS_DEVICE T& push(SourceLine where = SourceLine::here()) {
        const int slot = size();
        return grow(where) ? unset(storage_.data()[slot]) : probe::cleared(storage_.data()[Capacity]);
    }

    /// Zeros if the stack is empty.
    RS_DEVICE T pop(SourceLine where = SourceLine::here()) {
        const int slot = size() - 1;
        probe::visit(where, storage_.data(), size(), capacity(), slot);
        if (RS_UNLIKELY(slot < 0)) return stand_in({"pop", where}, FindingKind::StackUnderflow, 0);
        probe::mark({"pop", where}, EventKind::Pop, slot, capacity());
        size_ = slot;
        return storage_.data()[slot];
    }

    RS_DEVICE T& top(SourceLine where = SourceLine::here()) {
        probe::visit(where, storage_.data(), size(), capacity(), size() - 1);
        if (RS_UNLIKELY(empty())) return stand_in({"top", where}, FindingKind::StackUnderflow, 0);
        return storage_.data()[size() - 1];
    }
    RS_DEVICE const T& top(SourceLine where = SourceLine::here()) const {
        return const_cast<Stack&>(*this).top(where);
    }

    /// Counted from the bottom.
    RS_DEVICE T& operator[](LocatedIndex at) {
        probe::visit(at.where, storage_.data(), size(), capacity(), at.index);
        if (RS_UNLIKELY(at.index < 0 || at.index >= size()))
            return stand_in({"[]", at.where}, FindingKind::OutOfBounds, probe::clamped(at.index));
        return storage_.data()[at.index];
    }
    RS_DEVICE const T& operator[](LocatedIndex at) const { return const_cast<Stack&>(*this)[at]; }

    friend RS_DEVICE void raystack_fields(probe::Tag<Stack>, const Stack* stack, probe::Walker& walker) {
        probe::walk_items(walker, stack->storage_.data(), stack->size());
    }

private:
    RS_DEVICE bool grow(SourceLine where) {
        const int slot = size(), limit = capacity();
        probe::visit(where, storage_.data(), slot, limit, slot);
        probe::mark({"push", where}, EventKind::Push, slot, limit);
        if (RS_UNLIKELY(slot >= limit)) {
            probe::report({"push", where}, FindingKind::StackOverflow, slot, limit);
            return false;
        }
        size_ = slot + 1;
        return true;
    }

    RS_DEVICE T& stand_in(probe::Origin origin, FindingKind kind, int index) {
        probe::report(origin, kind, index, size());
        return probe::cleared(storage_.data()[Capacity]);
    }

    mutable probe::Storage<T, Capacity + 1> storage_; ///< the last is the spare
    U32 size_;     ///< read through `size`, since memory that was never set may hold anything
    U32 withheld_; ///< the slots beyond the run-time limit
};

} // namespace raystack
