// Stack and Array in each kind of memory.
#include "cases.h"

struct Frame {
    bool started;
    int depth;
    float3 d;
    double weight;
    float given = 2;
};
RS_FIELDS(Frame, started, depth, d, weight, given);

constexpr int seven = 7;

struct Ray {
    float3 o, d;
};

__global__ void half_set() {
    raystack::Array<Frame, 2> frames;
    frames[1].d.x = 1;
    frames[1].depth = 4;
    const Frame copy = frames[1];
    RS_WATCH(copy); // finds: half set
}

__global__ void pushed_again() {
    raystack::Stack<Frame, 2> frames;
    frames.push({true, 1, {1, 2, 3}, 4});
    RS_WATCH(frames.pop().depth);
    frames.push().started = false;
    RS_WATCH(frames.top().started);
    RS_WATCH(frames.top().depth); // finds: stale
}

__global__ void lookalike() {
    RS_WATCH(0x7ffd7ffd);
}

__global__ void by_pointer(float* out) {
    raystack::Array<float, 3> weights;
    for (float& weight : weights) weight = 1;
    raystack::Pointer<float> at = weights;
    while (at != weights + 3) *at++ += 1;
    at -= 1;
    *at = 5;
    at += 1; // finds: pointer
    *at = 9;
    const float* plain = weights;
    for (int i = 0; i < 3; ++i) out[i] = plain[i] * (at - weights == 3 ? 1 : 0);
}

__global__ void in_shared() {
    __shared__ raystack::Array<raystack::Array<Ray, 2>, 64> rays;
    __shared__ raystack::Stack<int, 2> work;
    if (threadIdx.x == 0) work.reset();
    rays[threadIdx.x][0] = {{0, 0, 0}, {0, 0, 1}};
    rays[threadIdx.x][1].d.x = 1;
    if (blockIdx.x % 2 == 0) rays[threadIdx.x][1] = rays[threadIdx.x][0];
    __syncthreads();
    if (threadIdx.x == 1) work.push(seven);
    __syncthreads();
    RS_CHECK(work.size() == 1 && work.top() == 7);
    const Ray& other = rays[63 - threadIdx.x][1];
    RS_RAY(other.o, other.d, 1); // finds: shared
}

__device__ raystack::Stack<int, 2> one_for_all{raystack::Zeroed{}};

__global__ void keep(raystack::Stack<Frame, 2>* kept, int turn) {
    raystack::Stack<Frame, 2>& frames = kept[threadIdx.x];
    if (turn == 0) frames.push().depth = 10 + threadIdx.x;
    if (threadIdx.x == 0) one_for_all.push(turn); // finds: kept overflow
    if (turn < 2) return;
    RS_WATCH(frames.top().depth);
    RS_WATCH(frames.top().weight); // finds: kept
}

void kept() {
    raystack::Stack<Frame, 2>* stacks = nullptr;
    cudaMalloc(&stacks, 4 * sizeof *stacks);
    cudaMemset(static_cast<void*>(stacks), 0, 4 * sizeof *stacks);
    for (int turn = 0; turn < 3; ++turn) RS_LAUNCH(keep, 1, 4, stacks, turn);
}

struct Lights {
    raystack::Array<float, 4> power;
};

__global__ void fill_or_copy(Lights* lights, bool fills) {
    __shared__ Lights nearby;
    if (fills) lights->power[threadIdx.x] = 3;
    if (!fills && threadIdx.x == 0) nearby = *lights;
    __syncthreads();
    if (!fills) RS_WATCH(nearby.power[threadIdx.x]);
}

void copied() {
    Lights* lights = nullptr;
    cudaMalloc(&lights, sizeof *lights);
    for (const bool fills : {true, false}) RS_LAUNCH(fill_or_copy, 1, 4, lights, fills);
}

__global__ void bounce(float offset, float t) {
    RS_RAY(make_float3(0, 3, 0), make_float3(0, -1, 0), 2);
    RS_RAY(make_float3(0, 1 + offset, 0), make_float3(0, 1, 0), t); // finds: acne
}

int main(int argc, char** argv) {
    return run_case(argc, argv,
                    {
                        {"half-set", [] { RS_LAUNCH(half_set, 1, 3); }},
                        {"pushed-again", [] { RS_LAUNCH(pushed_again, 1, 1); }},
                        {"lookalike", [] { RS_LAUNCH(lookalike, 1, 1); }},
                        {"pointer",
                         [] {
                             float* out = on_device(std::vector<float>(3));
                             RS_LAUNCH(by_pointer, 1, 1, out);
                             print(out, 3);
                         }},
                        {"shared", [] { RS_LAUNCH(in_shared, 400, 64); }},
                        {"kept", kept},
                        {"copied", copied},
                        {"acne", [] { RS_LAUNCH(bounce, 1, 1, 0, 3e-7F); }},
                        {"corner", [] { RS_LAUNCH(bounce, 1, 1, 1e-4F, 3e-7F); }},
                    });
}
