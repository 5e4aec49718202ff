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
    RS_LAUNCH(sum_squares, 4, 25, sum);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    std::printf("%u\n", *sum);
}
