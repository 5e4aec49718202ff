// Keeps rendering until a file appears, or for a minute.
#include "cases.h"

#include <chrono>
#include <thread>

__global__ void clear(float* depth) {
    depth[threadIdx.x] = 0;
}

__global__ void draw(float* picture, int frame) {
    const int x = threadIdx.x, y = blockIdx.x;
    RS_PIXEL(x, y);
    RS_WATCH(frame);
    RS_CHECK(x != 1 || y != 2); // finds: every frame
    picture[y * 4 + x] = float(frame);
}

int main(int, char** argv) {
    float* picture = on_device(std::vector<float>(16));
    float* depth = on_device(std::vector<float>(16));
    const auto grey = raystack::ImageLayout().channels(1);
    raystack::publish_sphere(float3{0, 0, 0}, 1);
    for (int frame = 0; frame < 6000; ++frame) {
        if (std::FILE* sign = std::fopen(argv[1], "rb")) return std::fclose(sign);
        RS_LAUNCH(clear, 1, 16, depth);
        RS_LAUNCH(draw, 4, 4, picture, frame);
        raystack::publish_image("beauty", picture, 4, 4, grey);
        raystack::publish_image("depth", depth, 4, 4, grey);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}
