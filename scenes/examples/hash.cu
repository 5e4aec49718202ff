// tea<16>(0, 1) is 1892921073 on the host and 4118247010 in a kernel, and a loop that draws from it hangs.
//
//     raystack probe hash.cu --kernel host -o host.rcapture
//     raystack probe hash.cu --kernel hash -o kernel.rcapture
//     raystack diff host.rcapture kernel.rcapture
//     raystack probe hash.cu --against disabled
//
// The fault is PLANTED. It stands for a faulty build that left the loop after its first round, which today's
// compilers do not reproduce. -DFIXED takes it out.
#include <raystack/probe.h>

#include <cstdio>

#if FIXED
constexpr bool faulty_kernels = false;
#else
constexpr bool faulty_kernels = true;
#endif

/// The Tiny Encryption Algorithm of Wheeler and Needham, as a hash of two numbers.
template <int Rounds>
__host__ __device__ unsigned tea(unsigned v0, unsigned v1, bool faulty = false) {
    unsigned sum = 0;
    for (int round = 0; round < Rounds; ++round) {
        RS_SCOPE("round");
        sum += 0x9e3779b9;
        v0 += ((v1 << 4) + 0xa341316c) ^ (v1 + sum) ^ ((v1 >> 5) + 0xc8013ea4);
        v1 += ((v0 << 4) + 0xad90777d) ^ (v0 + sum) ^ ((v0 >> 5) + 0x7e95761e);
        RS_WATCH(v0);
        RS_WATCH(v1);
        if (faulty) break; // the planted early exit
    }
    return v0;
}

__global__ void hash(unsigned a, unsigned b, unsigned on_host, unsigned* result) {
    *result = tea<16>(a, b, faulty_kernels);
    RS_CHECK(*result == on_host); // finding: check_failed
}

/// Rejection sampling, which should take two draws on average. One round hardly stirs the top bit.
__global__ void draw_from_lower_half(unsigned seed, unsigned* result) {
    raystack::LoopGuard guard(100);
    unsigned draws = 0;
    do {
        *result = tea<16>(seed, draws++, faulty_kernels);
    } while (*result >= 0x80000000 && guard.turn()); // finding: runaway_loop
}

int main() {
    const unsigned on_host = tea<16>(0, 1);
    unsigned* results = nullptr;
    if (cudaMallocManaged(&results, 2 * sizeof(unsigned)) != cudaSuccess) return 1;
    RS_LAUNCH(hash, 1, 1, 0, 1, on_host, results);
    RS_LAUNCH(draw_from_lower_half, 1, 1, 0, results + 1);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    std::printf("host %u, kernel %u, drawn %u\n", on_host, results[0], results[1]);
    cudaFree(results);
}
