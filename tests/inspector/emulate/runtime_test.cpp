// The runtime's calls, and kernels that fail. Error numbers are those of CUDA's reference manual.
#undef NDEBUG
#include "emulation.h"

#include <cassert>
#include <chrono>
#include <climits>
#include <csignal>
#include <thread>

namespace raystack::emulate {
namespace {

using testing::ElementsAre;

TEST_F(Emulation, CopiesStayWithinTheirAllocation) {
    int* device = allocate<int>(4);
    int host[5] = {1, 2, 3, 4, 5};
    EXPECT_EQ(cudaMemcpy(device, host, 16, cudaMemcpyHostToDevice), cudaSuccess);
    EXPECT_EQ(cudaMemset(device + 1, 0xff, 4), cudaSuccess);
    EXPECT_EQ(cudaMemcpy(device + 1, host, 13, cudaMemcpyHostToDevice), 1);
    EXPECT_EQ(cudaMemcpy(host, device, 20, cudaMemcpyDeviceToHost), 1);
    EXPECT_EQ(cudaMemset(device, 0, 17), 1);
    EXPECT_EQ(cudaMemcpy(nullptr, host, 4, cudaMemcpyDefault), 1);
    EXPECT_EQ(cudaMemcpyAsync(host, device, 16, cudaMemcpyDeviceToHost), cudaSuccess);
    EXPECT_THAT(host, ElementsAre(1, -1, 3, 4, 5));
    EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
}

TEST_F(Emulation, CopiesPitchedRows) {
    char* device = nullptr;
    std::size_t pitch = 0;
    ASSERT_EQ(cudaMallocPitch(&device, &pitch, 3, 2), cudaSuccess);
    EXPECT_EQ(cudaMemcpy2D(device, pitch, "abcdefghi", 3, 3, 2, cudaMemcpyHostToDevice), cudaSuccess);
    EXPECT_STREQ(device, "abc");
    EXPECT_STREQ(device + pitch, "def");
    EXPECT_EQ(cudaMemcpy2D(device, pitch, "abcdefghi", 3, 3, 3, cudaMemcpyHostToDevice), 1);
    EXPECT_EQ(cudaMemcpy2D(device, pitch, "abcdefghi", 2, 3, 2, cudaMemcpyHostToDevice), 12);
    EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidPitchValue);
}

__constant__ int weights[3];
__device__ int total;

TEST_F(Emulation, CopiesToAndFromSymbols) {
    const int values[] = {20, 300};
    EXPECT_EQ(cudaMemcpyToSymbol(weights, values, 8, 4), cudaSuccess);
    EXPECT_EQ(cudaMemcpyToSymbol(weights, values, 8, 8), 1);
    run({1, 3}, [] { atomicAdd(&total, __ldg(&weights[threadIdx.x])); });
    int result = 0;
    EXPECT_EQ(cudaMemcpyFromSymbol(&result, total, 4), cudaSuccess);
    EXPECT_EQ(result, 320);
    void* address = nullptr;
    EXPECT_EQ(cudaGetSymbolAddress(&address, total), cudaSuccess);
    EXPECT_EQ(address, &total);
    EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
}

TEST_F(Emulation, KnowsItsAllocations) {
    char* block = allocate<char>(100);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(block) % 256, 0U);
    EXPECT_EQ(allocation_at(block + 99).base, block);
    EXPECT_EQ(allocation_at(block).size, 100U);
    EXPECT_EQ(allocation_at(block + 100).base, nullptr);
    EXPECT_EQ(allocation_at(&total).base, nullptr);
    EXPECT_EQ(cudaFree(block + 1), 1);
    EXPECT_EQ(cudaFreeHost(block), 1);
    EXPECT_EQ(cudaFree(block), cudaSuccess);
    EXPECT_EQ(allocation_at(block).base, nullptr);
    EXPECT_EQ(cudaFree(block), 1);
    EXPECT_EQ(cudaFree(nullptr), cudaSuccess);

    cudaPointerAttributes attributes{};
    ASSERT_EQ(cudaMallocManaged(&block, 8), cudaSuccess);
    EXPECT_EQ(cudaPointerGetAttributes(&attributes, block), cudaSuccess);
    EXPECT_EQ(attributes.type, 3);
    ASSERT_EQ(cudaMallocHost(&block, 8), cudaSuccess);
    EXPECT_EQ(cudaFreeHost(block), cudaSuccess);
    EXPECT_EQ(cudaMalloc(&block, std::size_t{1} << 60), 2);
    EXPECT_EQ(cudaMalloc(&block, SIZE_MAX), 2);
    EXPECT_STREQ(cudaGetErrorString(cudaGetLastError()), "out of memory");
}

TEST_F(Emulation, EventsTimeALaunch) {
    cudaStream_t stream = nullptr;
    cudaEvent_t start = nullptr;
    cudaEvent_t end = nullptr;
    cudaStreamCreate(&stream);
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    float milliseconds = 0;
    cudaEventRecord(start, stream);
    EXPECT_EQ(cudaEventElapsedTime(&milliseconds, start, end), 400);
    EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidResourceHandle);
    run({1, 1}, [] { std::this_thread::sleep_for(std::chrono::milliseconds(5)); });
    cudaEventRecord(end, stream);
    EXPECT_EQ(cudaEventElapsedTime(&milliseconds, start, end), cudaSuccess);
    EXPECT_GE(milliseconds, 5);
    EXPECT_LT(milliseconds, 5000);
    cudaEventDestroy(start);
    cudaEventDestroy(end);
    cudaStreamDestroy(stream);
}

TEST_F(Emulation, HasOneDevice) {
    int count = 0;
    cudaDeviceProp properties{};
    std::size_t heap = 0;
    cudaGetDeviceCount(&count);
    cudaGetDeviceProperties(&properties, 0);
    cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1 << 25);
    cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize);
    EXPECT_EQ(count, 1);
    EXPECT_THAT(properties.maxThreadsDim, ElementsAre(1024, 1024, 64));
    EXPECT_EQ(heap, 1U << 25);
    EXPECT_EQ(cudaSetDevice(1), 101);
    EXPECT_STREQ(cudaGetErrorName(cudaGetLastError()), "cudaErrorInvalidDevice");
}

/// Has one thread fail while others wait at a barrier, and checks what the host then sees.
void expect_sticky(int error, const std::function<void()>& failure) {
    int finished = 0;
    const auto kernel = [&](bool fails) {
        __syncthreads();
        if (fails && blockIdx.x == 1 && threadIdx.x == 40) failure();
        __syncthreads();
        ++finished;
    };
    run({3, 64}, [&] { kernel(true); });
    run({3, 64}, [&] { kernel(false); });
    EXPECT_EQ(finished, 64);
    EXPECT_EQ(cudaGetLastError(), error);
    EXPECT_EQ(cudaDeviceSynchronize(), error);
    EXPECT_EQ(cudaMemset(&finished, 0, sizeof finished), error);
    cudaDeviceReset();
    run({3, 64}, [&] { kernel(false); });
    EXPECT_EQ(finished, 4 * 64);
}

// These keep the sanitizers from reporting the fault before the emulator can.
__attribute__((no_sanitize("address", "undefined"))) void write_to(volatile char* address) {
    *address = 1;
}
__attribute__((no_sanitize("undefined"))) void divide_by_zero() {
    volatile int number = 0;
    number = 7 / number;
}

__noinline__ __device__ int recurse(int depth) {
    volatile int frame[256] = {depth};
    return depth == INT_MAX ? 0 : recurse(depth + 1) + frame[0];
}

TEST_F(Emulation, ATrapEndsTheLaunch) {
    expect_sticky(719, __trap);
}

TEST_F(Emulation, AFailedAssertEndsTheLaunch) {
    testing::internal::CaptureStderr();
    expect_sticky(710, [] { assert(threadIdx.x < 40); });
    EXPECT_THAT(testing::internal::GetCapturedStderr(),
                testing::HasSubstr("block: [1,0,0], thread: [40,0,0] Assertion `threadIdx.x < 40` failed."));
}

TEST_F(Emulation, AFaultEndsTheLaunch) {
    char* block = allocate<char>(65536);
    expect_sticky(700, [&] { write_to(block + 65536); });
    expect_sticky(700, [&] { write_to(block); }); // freed by the reset
    expect_sticky(700, [] { total = recurse(0); });
}

#ifdef __x86_64__
TEST_F(Emulation, DividingAnIntegerByZeroEndsTheLaunch) {
    expect_sticky(719, divide_by_zero);
}
#endif

TEST_F(Emulation, ADeadlockOrANestedLaunchEndsTheLaunch) {
    expect_sticky(719, [] { __syncwarp(); });
    expect_sticky(801, [] { run({1, 1}, [] {}); });
}

using EmulationDeathTest = Emulation;

TEST_F(EmulationDeathTest, HostCodeStillCrashes) {
    GTEST_FLAG_SET(death_test_style, "threadsafe"); // a fresh process, in which nothing has launched
    const auto launch_after = [](void (*handler)(int)) {
        std::signal(SIGSEGV, handler);
        run({1, 1}, [] {});
    };
    char* block = allocate<char>(65536);
    EXPECT_EXIT((launch_after(SIG_DFL), write_to(block - 1)), testing::KilledBySignal(SIGSEGV), "");
    EXPECT_EXIT((launch_after(SIG_DFL), std::raise(SIGSEGV)), testing::KilledBySignal(SIGSEGV), "");
    EXPECT_EXIT((launch_after([](int) { std::_Exit(7); }), write_to(block - 1)), testing::ExitedWithCode(7),
                "");
    EXPECT_EXIT(assert(block == nullptr), testing::KilledBySignal(SIGABRT), "block == nullptr");
}

} // namespace
} // namespace raystack::emulate
