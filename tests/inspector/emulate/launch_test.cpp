#include "emulation.h"

#include <climits>
#include <numeric>
#include <set>
#include <thread>
#include <vector>

namespace raystack::emulate {
namespace {

using testing::Each;
using testing::ElementsAre;

class AnyOrder : public Emulation, public testing::WithParamInterface<Order> {
protected:
    static void launch(dim3 grid, dim3 block, const std::function<void()>& thread) {
        run({grid, block, 0, GetParam()}, thread);
    }
};
INSTANTIATE_TEST_SUITE_P(Emulation, AnyOrder,
                         testing::Values(Order::Interleaved, Order::Backward, Order::Shuffled));

TEST_P(AnyOrder, EveryThreadRunsOnceAndKeepsItsIndices) {
    std::vector<int> visits(std::size_t{30} * 105);
    launch({2, 3, 5}, {7, 5, 3}, [&] {
        const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
        __syncthreads();
        ++visits.at(((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x +
                    threadIdx.x);
    });
    EXPECT_THAT(visits, Each(1));
}

__global__ void __launch_bounds__(1024) sum_indices(unsigned* __restrict__ sums) {
    static __shared__ unsigned partial[1024];
    partial[threadIdx.x] = blockIdx.x * blockDim.x + threadIdx.x;
    for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    if (threadIdx.x == 0) sums[blockIdx.x] = partial[0];
}

TEST_P(AnyOrder, ReducesInSharedMemory) {
    unsigned sums[2] = {};
    launch(2, 1024, [&] { sum_indices(sums); });
    EXPECT_THAT(sums, ElementsAre(1023 * 1024 / 2, 1023 * 1024 / 2 + 1024 * 1024));
}

TEST_P(AnyOrder, ThreadsThatHaveExitedNeitherBlockNorVote) {
    std::vector<std::vector<int>> seen;
    launch(2, 50, [&] {
        const unsigned i = threadIdx.x;
        if (i < 5 || i >= 45) return;
        seen.push_back({__syncthreads_count(i % 4 == 0), __syncthreads_and(i >= 5), __syncthreads_and(i != 9),
                        __syncthreads_or(i == 9), __syncthreads_or(i == 0)});
    });
    EXPECT_EQ(seen.size(), 80U);
    EXPECT_THAT(seen, Each(ElementsAre(10, 1, 0, 1, 0)));
}

TEST_P(AnyOrder, SyncwarpWaitsForTheLanesOfItsMask) {
    std::vector<unsigned> seen;
    launch(1, 56, [&] {
        __shared__ unsigned values[56];
        const unsigned i = threadIdx.x;
        if (i % 32 >= 20) return;
        if (i % 32 < 8) {
            values[i] = 1;
            __syncwarp(0xff);
            const unsigned neighbour = values[i ^ 7];
            __syncwarp(0xff);
            values[i] += neighbour;
        }
        __syncwarp();
        seen.push_back(values[i / 32 * 32 + i % 8]);
    });
    EXPECT_EQ(seen.size(), 40U);
    EXPECT_THAT(seen, Each(2U));
}

TEST_P(AnyOrder, ASpinWaitWithinABlockEnds) {
    unsigned turn = 0;
    launch(1, 16, [&] {
        while (atomicAdd(&turn, 0) != threadIdx.x) {
        }
        atomicAdd(&turn, 1);
    });
    EXPECT_EQ(turn, 16U);
    volatile bool ready = false;
    launch(1, 3, [&] {
        if (threadIdx.x == 1) ready = true;
        while (!ready) __nanosleep(10);
        ++turn;
    });
    EXPECT_EQ(turn, 19U);
}

TEST_P(AnyOrder, LocalBytesFollowTheirThread) {
    unsigned local = 1000;
    unsigned kept = 0;
    run({3, 40, 0, GetParam(), &local, sizeof local}, [&] {
        local += threadIdx.x;
        __syncthreads();
        atomicAdd(&kept, 0);
        kept += local == 1000 + threadIdx.x ? 1 : 0;
    });
    EXPECT_EQ(kept, 120U);
    EXPECT_EQ(local, 1000U);
}

/// Each thread's index in the launch, as it starts and again after an atomic.
std::vector<unsigned> turns(Order order, unsigned blocks, unsigned threads) {
    std::vector<unsigned> log;
    int counter = 0;
    run({blocks, threads, 0, order}, [&] {
        log.push_back(blockIdx.x * threads + threadIdx.x);
        atomicAdd(&counter, 1);
        log.push_back(blockIdx.x * threads + threadIdx.x);
    });
    return log;
}

TEST_F(Emulation, OrdersAreAsDocumented) {
    EXPECT_THAT(turns(Order::Interleaved, 2, 3), ElementsAre(0, 1, 2, 0, 1, 2, 3, 4, 5, 3, 4, 5));
    EXPECT_THAT(turns(Order::Backward, 2, 3), ElementsAre(5, 5, 4, 4, 3, 3, 2, 2, 1, 1, 0, 0));
    for (const auto& [blocks, threads] : {std::pair{1U, 100U}, {100U, 1U}}) {
        const auto shuffled = turns(Order::Shuffled, blocks, threads);
        EXPECT_EQ(shuffled, turns(Order::Shuffled, blocks, threads));
        EXPECT_NE(shuffled, turns(Order::Interleaved, blocks, threads));
        EXPECT_THAT(shuffled, testing::UnorderedElementsAreArray(turns(Order::Interleaved, blocks, threads)));
    }
}

TEST_F(Emulation, ThreadsThatNeverWaitShareOneStack) {
    std::set<void*> frames;
    run({8, 256}, [&] { frames.insert(__builtin_frame_address(0)); });
    EXPECT_EQ(frames.size(), 1U);
}

TEST_F(Emulation, HostThreadsLaunchAtTheSameTime) {
    unsigned sums[2][20] = {};
    std::thread other([&] { run({20, 512}, [&] { sum_indices(sums[0]); }); });
    run({20, 512}, [&] { sum_indices(sums[1]); });
    other.join();
    for (const auto& own : sums) EXPECT_EQ(std::accumulate(own, own + 20, 0U), 10239U * 10240 / 2);
}

TEST_F(Emulation, TellsSharedMemoryFromTheRest) {
    static int global = 0;
    const int* device = allocate<int>(1);
    std::vector<bool> shared;
    run({1, 1}, [&] {
        __shared__ int tile[64];
        const int local = 0;
        shared = {is_shared(tile), is_shared(&tile[63]), is_shared(&local), is_shared(&global),
                  is_shared(device)};
    });
    EXPECT_THAT(shared, ElementsAre(true, true, false, false, false));
}

TEST_F(Emulation, RefusesWhatAGpuWouldNotLaunch) {
    const Launch launches[] = {{0, 1},          {1, {4, 0}},     {1, 1025},    {1, {32, 33}},
                               {1, {1, 1, 65}}, {{1, 65536}, 1}, {1U << 31, 1}};
    for (const Launch& launch : launches) {
        run(launch, [] { __trap(); });
        EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
        EXPECT_EQ(cudaPeekAtLastError(), 9);
        EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidConfiguration);
        EXPECT_EQ(cudaGetLastError(), cudaSuccess);
    }
    run({1, 1, 49153}, [] { __trap(); });
    EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
}

TEST_F(Emulation, AtomicsReturnTheOldValueAndStoreTheNew) {
    int x = 12;
    const std::vector<int> old{atomicAdd(&x, 3),        atomicSub(&x, 5),       atomicMin(&x, -2),
                               atomicMax(&x, 6),        atomicAnd(&x, 3),       atomicOr(&x, 8),
                               atomicXor(&x, 3),        atomicCAS(&x, 0, 1),    atomicCAS(&x, 9, 4),
                               atomicExch(&x, INT_MAX), atomicAdd_block(&x, 1), x};
    EXPECT_THAT(old, ElementsAre(12, 15, 10, -2, 6, 2, 10, 9, 9, 4, INT_MAX, INT_MIN));
    unsigned ring = 1;
    const std::vector<unsigned> places{atomicInc(&ring, 2), atomicInc(&ring, 2), atomicDec(&ring, 5),
                                       atomicDec(&ring, 5), atomicDec(&ring, 2), ring};
    EXPECT_THAT(places, ElementsAre(1, 2, 0, 5, 4, 2));
    float sum = 0;
    run({4, 100}, [&] { atomicAdd(&sum, 0.25F); });
    EXPECT_EQ(sum, 100);
}

} // namespace
} // namespace raystack::emulate
