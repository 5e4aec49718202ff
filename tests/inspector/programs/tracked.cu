// Tracked arrays: bounds, bad writes, histories, races and repeats.
#include "cases.h"

using raystack::Tracked;

__device__ int global_index() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

constexpr int five = 5; // device code may copy it, but not refer to it

__global__ void operators(Tracked<int> x, Tracked<const int> y) {
    const int kept = x[0];
    x[0] = y[1];
    x[1] = kept;
    x[2] += y[0];
    x[x[3]] *= five;
    x[five] = five;
    x[4]++;
    atomicMax(&x[5], 9);
    atomicCAS(x + 6, 3, 8);
    x[7] = x[8] + 1; // finds: outside
    x[-1] = 1;       // finds: before the start
    RS_WATCH(x[2]);
}

__global__ void doubling(Tracked<float> x, Tracked<float> copy) {
    const int i = threadIdx.x;
    if (i == 2) x[i] *= 1e20F; // finds: overflow
    const float value = x[i];
    RS_WATCH(value - value);
    copy[i] = i;
}

__global__ void neighbours(Tracked<float> x, bool barrier) {
    const int i = global_index();
    x[i] = i; // finds: write
    if (barrier) __syncthreads();
    const float next = x[(i + 1) % (gridDim.x * blockDim.x)]; // finds: read
    RS_WATCH(next);
}

__global__ void in_shared(bool barrier) {
    __shared__ float memory[128];
    const Tracked<float> tile(memory, 128, "tile");
    tile[threadIdx.x] = 1; // finds: shared write
    if (barrier) __syncthreads();
    for (int stride = 64; stride > 0; stride /= 2) {
        if (static_cast<int>(threadIdx.x) < stride) tile[threadIdx.x] += tile[threadIdx.x + stride];
        if (stride > 32) __syncthreads();
        __syncwarp();
    }
}

__global__ void no_race(Tracked<float> x) {
    float memory[2] = {};
    const Tracked<float> own(memory, 2, "own");
    *(own + 1) = 2;
    if (threadIdx.x < 16) __syncwarp(0xffff);
    if (threadIdx.x == 0 && x && x != nullptr) (x + 1)[-1] = own[1];
    __syncwarp();
    if (threadIdx.x == 16) RS_CHECK(x[0] == 2);
}

__global__ void count(Tracked<int> total, Tracked<int> step, bool peek) {
    atomicAdd(&total[0], step[0]);
    if (peek && global_index() == 77) RS_WATCH(total[0] + 0); // finds: peek
}

/// Each thread makes the accesses that its row of the script lists, one between each two barriers.
__global__ void scripted(Tracked<int> x, const int* script, int rounds) {
    for (int round = 0; round < rounds; ++round) {
        const int step = script[global_index() * rounds + round];
        if (step == 1) RS_WATCH(x[0] + 0);
        if (step == 2) x[0] = 1;
        if (step == 3) atomicAdd(&x[0], 1);
        __syncthreads();
    }
}

/// Standard input holds scripts for 2 blocks of 40 threads and 3 rounds. Each gets an array named after it.
void scripts() {
    std::vector<int> script(2 * 40 * 3);
    for (int number = 0;; ++number) {
        for (int& step : script)
            if (std::scanf("%d", &step) != 1) return;
        RS_LAUNCH(scripted, 2, 40, tracked<int>(1, std::to_string(number).c_str()), on_device(script), 3);
    }
}

struct Outputs {
    Tracked<float> sum, lane;
    Tracked<int> ticket;
    int* counter;
};

__global__ void shaped(Outputs out, Tracked<float> steady) {
    const int i = global_index();
    atomicAdd(&out.sum[0], 1.0F / (1 + i));
    out.lane[i] = threadIdx.x;
    out.ticket[i] = atomicAdd(out.counter, 1);
    steady[i] += i;
}

void repeated() {
    const Outputs out = {tracked<float>(1, "sum"), tracked<float>(512, "lane"), tracked<int>(512, "ticket"),
                         on_device<int>({0})};
    const Tracked<float> steady = tracked<float>(512, "steady");
    RS_LAUNCH(shaped, 8, 64, out, steady); // finds: shaped
    print(out.counter, 1);
    print(steady.data() + 511, 1);
}

int main(int argc, char** argv) {
    return run_case(
        argc, argv,
        {
            {"operators",
             [] {
                 const Tracked<int> x = tracked(8, "x", 3);
                 RS_LAUNCH(operators, 1, 1, x, tracked(2, "y", 4));
                 print(x.data(), 8);
             }},
            {"overflow",
             [] {
                 const Tracked<float> x = tracked(4, "x", 1.0F);
                 for (int turn = 0; turn < 3; ++turn) RS_LAUNCH(doubling, 1, 4, x, tracked<float>(4, "copy"));
             }},
            {"infinity-accepted",
             [] {
                 RS_LAUNCH(doubling, 1, 4, tracked(4, "x", 1e30F).accept_infinity(),
                           tracked<float>(4, "copy"));
             }},
            {"race", [] { RS_LAUNCH(neighbours, 1, 64, tracked<float>(64, "x"), false); }},
            {"accepted", [] { RS_LAUNCH(neighbours, 1, 64, tracked<float>(64, "x").accept_races(), false); }},
            {"barrier",
             [] {
                 const Tracked<float> x = tracked<float>(64, "x");
                 for (int turn = 0; turn < 3; ++turn) RS_LAUNCH(neighbours, 1, 64, x, true);
             }},
            {"two-blocks", [] { RS_LAUNCH(neighbours, 2, 64, tracked<float>(128, "x"), true); }},
            {"shared-race", [] { RS_LAUNCH(in_shared, 300, 128, false); }},
            {"shared", [] { RS_LAUNCH(in_shared, 300, 128, true); }},
            {"atomics",
             [] { RS_LAUNCH(count, 200, 128, tracked<int>(1, "total"), tracked(1, "step", 1), false); }},
            {"peek",
             [] { RS_LAUNCH(count, 200, 128, tracked<int>(1, "total"), tracked(1, "step", 1), true); }},
            {"lanes", [] { RS_LAUNCH(no_race, 1, 32, tracked<float>(1, "x")); }},
            {"scripts", scripts},
            {"repeated", repeated},
        });
}
