#pragma once

#include <raystack/probe/events.h>

namespace raystack {

/// An index that knows where it was written: `operator[]` cannot take a default argument.
struct LocatedIndex {
    int index;
    SourceLine where;

    template <class Integer>
    RS_DEVICE LocatedIndex(Integer value, SourceLine line = SourceLine::here())
        : index(static_cast<int>(value)), where(line) {}
};

/// A stack of at most `Capacity` items. Misusing it is a finding, and never touches other memory.
template <class T, int Capacity>
class Stack {
public:
    /// `limit` lowers the capacity at run time.
    RS_DEVICE explicit Stack(int limit = Capacity)
        : limit_(limit < 0 ? 0 : (limit < Capacity ? limit : Capacity)) {}

    RS_DEVICE int size() const { return size_; }
    RS_DEVICE int capacity() const { return limit_; }
    RS_DEVICE bool empty() const { return size_ == 0; }

    /// False if the stack is full; the item is then dropped.
    RS_DEVICE bool push(const T& item, SourceLine where = SourceLine::here()) {
        probe::mark({"push", where}, EventKind::Push, size_, limit_);
        if (RS_UNLIKELY(size_ == limit_)) {
            probe::report({"push", where}, FindingKind::StackOverflow, size_, limit_);
            return false;
        }
        slots_[size_++] = item;
        return true;
    }

    /// `T{}` if the stack is empty.
    RS_DEVICE T pop(SourceLine where = SourceLine::here()) {
        if (RS_UNLIKELY(empty())) return stand_in({"pop", where}, FindingKind::StackUnderflow, 0);
        probe::mark({"pop", where}, EventKind::Pop, --size_, limit_);
        return slots_[size_];
    }

    RS_DEVICE T& top(SourceLine where = SourceLine::here()) {
        if (RS_UNLIKELY(empty())) return stand_in({"top", where}, FindingKind::StackUnderflow, 0);
        return slots_[size_ - 1];
    }

    /// Counted from the bottom.
    RS_DEVICE T& operator[](LocatedIndex at) {
        if (RS_UNLIKELY(at.index < 0 || at.index >= size_))
            return stand_in({"[]", at.where}, FindingKind::OutOfBounds, at.index);
        return slots_[at.index];
    }

private:
    /// Reports a bad access, and gives it a spare slot to land in.
    RS_DEVICE T& stand_in(probe::Origin origin, FindingKind kind, int index) {
        probe::report(origin, kind, index, size_);
        return slots_[Capacity] = T{};
    }

    T slots_[Capacity + 1];
    int size_ = 0;
    int limit_;
};

} // namespace raystack
