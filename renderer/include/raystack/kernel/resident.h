#pragma once

#include <raystack/probe/platform.h>

namespace raystack::kernel {

/// A pointer into a GPU's global memory. Saying so spares each load the test for other address spaces.
template <class T>
class Resident {
public:
    Resident() = default;
    RS_DEVICE Resident(const T* address) : address_(address) {}

    RS_DEVICE operator const T*() const { return address_; }
    RS_DEVICE const T* operator->() const { return &(*this)[0]; }
    RS_DEVICE const T& operator*() const { return (*this)[0]; }

    template <class Index>
    RS_DEVICE const T& operator[](Index index) const {
#ifdef __CUDA_ARCH__
        __builtin_assume(__isGlobal(address_));
#endif
        return address_[index];
    }

private:
    const T* address_;
};

} // namespace raystack::kernel
