// A user's program for the editor's tests. Its first argument says how it behaves.
#include <raystack/probe.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>

#include <unistd.h>

__global__ void draw(float* picture, float shade) {
    const int x = threadIdx.x, y = blockIdx.x;
    RS_PIXEL(x, y);
    RS_WATCH(shade);
    RS_CHECK(x != 5 || y != 2);
    picture[y * 8 + x] = shade;
}

__global__ void add(raystack::Tracked<float> sum) {
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    RS_WATCH(index);
    if (index >= 68 && index <= 70) atomicAdd(&sum[0], index == 70 ? INFINITY : 1.0f);
}

int main(int, char** argv) {
    const std::string mode = argv[1];
    const char* greeting = std::getenv("GREETING");
    std::printf("<b>%s</b> %s\n", greeting != nullptr ? greeting : "", argv[2] != nullptr ? argv[2] : "");
    float* memory = nullptr;
    cudaMalloc(&memory, 32 * sizeof(float));
    cudaMemset(memory, 0, 32 * sizeof(float));
    if (mode == "threads") {
        RS_LAUNCH(add, 4, 64, raystack::Tracked<float>(memory, 1, "sum"));
        return 0;
    }
    if (mode == "models")
        for (const char* path : {"absent.obj", "wall.obj"}) raystack::publish_model(path);
    for (int frame = 0; frame == 0 || mode == "endless"; ++frame) {
        RS_LAUNCH(draw, 4, 8, memory, mode == "unsteady" ? float(getpid()) : float(frame) + 0.5f);
        raystack::publish_image("beauty", memory, 8, 4, raystack::ImageLayout().channels(1));
        raystack::publish_image("half", memory, 8, 4, raystack::ImageLayout().channels(1).scale(0.5f));
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}
