// The camera, and an 8-bit picture that `raystack probe --save-image` can write.
#pragma once

#include "balls.h"

constexpr int width = 192, height = 128; // multiples of 16

__device__ inline Ray camera_ray(int x, int y) {
    const int horizon = height / 4;
    const float across = float(2 * x + 1 - width) / height, up = float(horizon - 2 * y - 1) / height;
    return {{0, 2.4f, 6}, normalize({across, up, -2.6f})};
}

__device__ inline uchar3 to_bytes(float3 colour) {
    const auto byte = [](float value) { return static_cast<unsigned char>(255 * sqrtf(clamp01(value))); };
    return {byte(colour.x), byte(colour.y), byte(colour.z)};
}

inline uchar3* new_picture() {
    uchar3* picture = nullptr;
    cudaMalloc(&picture, width * height * sizeof(uchar3));
    return picture;
}

/// Publishes the picture and frees it. The result is the program's exit code.
inline int finish(uchar3* picture) {
    const cudaError_t error = cudaDeviceSynchronize();
    publish_scene();
    raystack::publish_image("picture", picture, width, height);
    cudaFree(picture);
    return error == cudaSuccess ? 0 : 1;
}
