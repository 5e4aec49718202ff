// Twice 4 should be 8, and comes back as 4194304.
//
//     raystack probe runaway_value.cu --history value
//
// The loop is there to make the kernel long enough to time, but each turn doubles the last turn's result.
// -DFIXED starts each from the input.
#include <raystack/probe.h>

#include <cstdio>

__global__ void twice(int* number, int turns) {
    const int input = *number;
    int value = input;
    RS_WATCH(value);
    for (int turn = 0; turn < turns; ++turn) {
#if FIXED
        value = input;
#endif
        value *= 2;
        RS_WATCH(value);
    }
    RS_CHECK(value == 2 * input); // finding: check_failed
    *number = value;
}

int main() {
    int* number = nullptr;
    if (cudaMallocManaged(&number, sizeof(int)) != cudaSuccess) return 1;
    *number = 4;
    RS_LAUNCH(twice, 1, 1, number, 20);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    std::printf("%d\n", *number);
    cudaFree(number);
}
