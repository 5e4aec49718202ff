#include <raystack/probe.h>

__device__ int halved(int number) {
    RS_WATCH(number / 2);
    return number / 2;
}

__global__ void elsewhere(int number) {
    RS_WATCH(-number);
}

void launch_elsewhere(int number) {
    RS_LAUNCH(elsewhere, 1, 1, number);
}
