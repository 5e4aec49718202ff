#pragma once

#include <raystack/probe/element.h>

namespace raystack {
namespace probe {

#ifndef __CUDACC_RTC__
/// Set in a user's program: tells the host's side of the probe about an array.
RS_ONE_PER_PROCESS inline void (*note_array)(const void* data, U64 count, U32 size, Run run,
                                             const char* name) = nullptr;
#endif

/// Whether the array is made by host code, rather than in a kernel.
template <class T>
RS_DEVICE bool announce([[maybe_unused]] T* data, [[maybe_unused]] U64 count,
                        [[maybe_unused]] const char* name) {
#ifdef __CUDA_ARCH__
    return false;
#else
    if (host_thread.block_size != 0) return false;
    if (note_array != nullptr) note_array(data, count, sizeof(T), flattened<Plain<T>>(), name);
    return true;
#endif
}

} // namespace probe

#ifdef RAYSTACK_DISABLE

template <class T>
class Tracked {
public:
    Tracked() = default;
    RS_DEVICE Tracked(T* data, U64 count, const char* name) : data_(data) {
        probe::announce(data, count, name);
    }
    template <class Writable>
    RS_DEVICE Tracked(const Tracked<Writable>& other) : data_(other.data()) {}

    RS_DEVICE Tracked accept_races() const { return *this; }
    RS_DEVICE Tracked accept_infinity() const { return *this; }
    RS_DEVICE T* data() const { return data_; }
    RS_DEVICE operator T*() const { return data_; }

private:
    T* data_;
};

#else

/// Stands in for a pointer to global or shared memory. An index outside it is a finding: the read gives zero,
/// and the write is dropped. An armed probe also keeps each element's history, and finds races and non-finite
/// writes.
template <class T>
class Tracked {
public:
    Tracked() = default;
    RS_DEVICE Tracked(T* data, U64 count, const char* name) : data_(data), count_(count), array_{name, 0} {
        if (probe::announce(data, count, name)) array_ = {nullptr, probe::hash_of_name(name)};
    }
    template <class Writable>
    RS_DEVICE Tracked(const Tracked<Writable>& other)
        : data_(other.data_), count_(other.count_), array_(other.array_) {}

    /// The same array, with no finding for races through it.
    RS_DEVICE Tracked accept_races() const { return with(probe::races_accepted); }
    /// The same array, for one that keeps infinity as "no hit".
    RS_DEVICE Tracked accept_infinity() const { return with(probe::infinity_accepted); }

    /// Not checked.
    RS_DEVICE T* data() const { return data_; }

    RS_DEVICE explicit operator bool() const { return data_ != nullptr; }
    RS_DEVICE bool operator==(decltype(nullptr)) const { return data_ == nullptr; }
    RS_DEVICE bool operator!=(decltype(nullptr)) const { return data_ != nullptr; }

    RS_DEVICE probe::Element<T>&& operator[](probe::ElementIndex<T>&& index) const {
        probe::Address<T>& at = index.element.at;
        at = {{data_, count_, array_, at.index, at.where}};
        return static_cast<probe::Element<T>&&>(index.element);
    }
    RS_DEVICE probe::Address<T> operator+(LocatedIndex at) const {
        return {{data_, count_, array_, at.index, at.where}};
    }

private:
    template <class>
    friend class Tracked;

    RS_DEVICE Tracked with(U32 accepted) const {
        Tracked copy = *this;
        copy.array_.bits |= accepted;
        return copy;
    }

    T* data_;
    U64 count_;
    probe::ArrayLabel array_;
};

#endif

} // namespace raystack
