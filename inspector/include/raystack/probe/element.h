// One element of a Tracked array, as an expression uses it.
#pragma once

#include <raystack/probe/access.h>

namespace raystack::probe {

/// Where an element is, if the index is inside.
template <class T>
struct Place {
    T* data;
    U64 count;
    ArrayLabel array;
    I64 index;
    SourceLine where;

    RS_DEVICE bool is_inside() const { return static_cast<U64>(index) < count; }

    /// Whether the access can go ahead with nothing more to do. It comes to one comparison.
    RS_DEVICE bool is_plain() const { return !RS_UNLIKELY(static_cast<U64>(index) >= (armed() ? 0 : count)); }

    RS_DEVICE Touch touch() const { return {array, data + index, static_cast<U32>(index), where}; }
};

/// Comes before any other access. False if that must be dropped.
template <class T>
RS_COLD bool admit(const Place<T>& at) {
    RS_SHARE_REGISTERS(admit<T>);
    if (!armed()) return false;
    thread_state(); // a repeated launch holds the thread back here
    if (at.is_inside()) return true;
    const Evidence evidence = {static_cast<U32>(clamped(at.index)),
                               static_cast<U32>(clamped(static_cast<I64>(at.count))), published(at.array)};
    write_finding({"[]", at.where}, FindingKind::OutOfBounds, evidence);
    return false;
}

template <class T>
RS_COLD Plain<T> read_tracked(Place<T> at) {
    RS_SHARE_REGISTERS(read_tracked<T>);
    if (!admit(at)) return Plain<T>{};
    const Plain<T> value = at.data[at.index];
    track(at.touch(), AccessKind::Read, value, value);
    return value;
}

template <class T>
RS_COLD void write_tracked(Place<T> at, Plain<T> value) {
    RS_SHARE_REGISTERS(write_tracked<T>);
    if (!admit(at)) return;
    at.data[at.index] = value;
    track(at.touch(), AccessKind::Write, value, value);
}

/// `&x[i]` or `x + i`.
template <class T>
struct Address : Place<T> {
    using Value = Plain<T>;

    RS_DEVICE Address operator+(LocatedIndex by) const {
        return {{this->data, this->count, this->array, this->index + by.index, by.where}};
    }
    RS_DEVICE Element<T> operator*() const { return Element<T>(*this); }
    RS_DEVICE Element<T> operator[](LocatedIndex by) const { return *(*this + by); }

    RS_DEVICE Value read() const {
        if (this->is_plain()) return this->data[this->index];
        return read_tracked<T>(*this);
    }

    RS_DEVICE Value write(const Value& value) const {
        if (this->is_plain()) {
            this->data[this->index] = value;
        } else {
            write_tracked<T>(*this, value);
        }
        return value;
    }

#if defined(__CUDACC__) || defined(RAYSTACK_EMULATE)
// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier, bugprone-macro-parentheses)
#define RS_ATOMIC(name, after)                                                                               \
    friend __device__ __forceinline__ Value name(const Address& at, Value value) {                           \
        if (at.is_plain()) return name(at.data + at.index, value);                                           \
        const Place<T> place = at;                                                                           \
        if (!admit(place)) return Value{};                                                                   \
        const Value old = name(place.data + place.index, value);                                             \
        track<Value>(place.touch(), AccessKind::Atomic, Value{old}, static_cast<Value>(after));              \
        return old;                                                                                          \
    }
    RS_ATOMIC(atomicAdd, old + value)
    RS_ATOMIC(atomicSub, old - value)
    RS_ATOMIC(atomicExch, value)
    RS_ATOMIC(atomicMin, value < old ? value : old)
    RS_ATOMIC(atomicMax, value > old ? value : old)
    RS_ATOMIC(atomicInc, old >= value ? 0 : old + 1)
    RS_ATOMIC(atomicDec, old == 0 || old > value ? value : old - 1)
    RS_ATOMIC(atomicAnd, (old & value))
    RS_ATOMIC(atomicOr, old | value)
    RS_ATOMIC(atomicXor, old ^ value)
#undef RS_ATOMIC

    friend __device__ __forceinline__ Value atomicCAS(const Address& at, Value expected, Value value) {
        if (at.is_plain()) return atomicCAS(at.data + at.index, expected, value);
        const Place<T> place = at;
        if (!admit(place)) return expected; // so that a loop around it ends
        const Value old = atomicCAS(place.data + place.index, expected, value);
        track<Value>(place.touch(), AccessKind::Atomic, Value{old}, Value{old == expected ? value : old});
        return old;
    }
    friend __device__ __forceinline__ Value __ldg(const Address& at) { return at.read(); }
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier, bugprone-macro-parentheses)
#endif
};

/// `x[i]`, for the length of its statement. It cannot be copied, and does nothing once it has a name: `auto t
/// = x[0]` would be an alias rather than a value, and would silently break a swap. Write `float t = x[0]`.
template <class T>
class Element {
public:
    using Value = Plain<T>;

    RS_DEVICE explicit Element(const Address<T>& address) : at(address) {}
    Element(const Element&) = delete;
    Element(Element&&) = delete;

    RS_DEVICE operator Value() && { return at.read(); }
    RS_DEVICE Address<T> operator&() && { return at; }

    // NOLINTBEGIN(misc-unconventional-assign-operator, bugprone-macro-parentheses)
    RS_DEVICE Value operator=(Passed<Value> value) && { return at.write(value); }
    RS_DEVICE Value operator=(Element&& other) && noexcept { return at.write(other.at.read()); }
#define RS_UPDATE(sign)                                                                                      \
    template <class Operand>                                                                                 \
    RS_DEVICE Value operator sign(Operand operand) && {                                                      \
        Value value = at.read();                                                                             \
        value sign operand;                                                                                  \
        return at.write(value);                                                                              \
    }                                                                                                        \
    template <class Operand>                                                                                 \
    RS_DEVICE Value operator sign(Element<Operand>&& operand) && {                                           \
        return static_cast<Element&&>(*this) sign operand.at.read();                                         \
    }
    RS_UPDATE(+=)
    RS_UPDATE(-=)
    RS_UPDATE(*=)
    RS_UPDATE(/=)
    RS_UPDATE(%=)
    RS_UPDATE(&=)
    RS_UPDATE(|=)
    RS_UPDATE(^=)
    RS_UPDATE(<<=)
    RS_UPDATE(>>=)
#undef RS_UPDATE
    // NOLINTEND(misc-unconventional-assign-operator, bugprone-macro-parentheses)
    RS_DEVICE Value operator++() && { return at.write(at.read() + 1); }
    RS_DEVICE Value operator--() && { return at.write(at.read() - 1); }
    RS_DEVICE Value operator++(int) && { return exchanged(at.read(), +1); }
    RS_DEVICE Value operator--(int) && { return exchanged(at.read(), -1); }

    Address<T> at;

private:
    RS_DEVICE Value exchanged(Value old, int by) const {
        at.write(old + static_cast<Value>(by));
        return old;
    }
};

/// An index with its line, and room for its element: a temporary that lasts until the caller's statement
/// ends.
template <class T>
struct ElementIndex {
    Element<T> element;

    RS_DEVICE ElementIndex(I64 index, SourceLine where = SourceLine::here())
        : element(Address<T>{{nullptr, 0, {}, index, where}}) {}
    template <class Index>
    RS_DEVICE ElementIndex(Element<Index>&& index, SourceLine where = SourceLine::here())
        : ElementIndex(index.at.read(), where) {}
};

/// Looking is not one of the program's accesses.
template <class T>
RS_DEVICE Plain<T> glance(const Element<T>& element) {
    const Place<T> place = element.at;
    return admit(place) ? place.data[place.index] : Plain<T>{};
}

template <class T>
RS_DEVICE void watch(Origin origin, const Element<T>& element) {
    if (RS_UNLIKELY(armed())) watch(origin, glance(element));
}

template <class T>
RS_DEVICE Triple to_triple(const Element<T>& element) {
    return to_triple(glance(element));
}

} // namespace raystack::probe
