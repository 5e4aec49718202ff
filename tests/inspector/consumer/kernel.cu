#include <raystack/probe.h>

#include <cstdio>

__global__ void sum_squares(unsigned* sum) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    RS_WATCH(i);
    atomicAdd(sum, i * i);
}

int main() {
    unsigned* sum = nullptr;
    cudaMallocManaged(&sum, sizeof *sum);
    *sum = 0;
#ifdef RAYSTACK_EMULATE
    raystack::emulate::run({4, 25}, [&] { sum_squares(sum); });
#else
    sum_squares<<<4, 25>>>(sum);
#endif
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    std::printf("%u\n", *sum);
}
