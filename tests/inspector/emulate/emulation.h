#pragma once

#include <gmock/gmock.h>

namespace raystack::emulate {

/// Each test leaves no error, and the next gets a fresh device.
class Emulation : public testing::Test {
protected:
    void TearDown() override {
        EXPECT_EQ(cudaGetLastError(), cudaSuccess);
        cudaDeviceReset();
    }

    template <class T>
    static T* allocate(std::size_t count) {
        T* pointer = nullptr;
        EXPECT_EQ(cudaMalloc(&pointer, count * sizeof(T)), cudaSuccess);
        return pointer;
    }
};

} // namespace raystack::emulate
