// A viewer that keeps rendering, as an interactive one does. Its pictures have specks along the balls' edges.
//
//     raystack-editor, then File > Examples > A Program That Keeps Rendering
//     raystack probe viewer.cu --first-finding -- 3        that many frames
//
// The rim light takes the root of a cosine less a margin, which is negative at grazing angles. -DFIXED clamps
// it.
#include "common/picture.h"

#include <chrono>
#include <cstdlib>
#include <thread>

__global__ void render(float3* picture, float glow) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    RS_PIXEL(x, y);
    const Ray ray = camera_ray(x, y);
    Hit hit;
    const float t = intersect(ray, hit);
    RS_RAY(ray.o, ray.d, t);
    float3 colour = sky(ray.d);
    if (t != INFINITY) {
        const float cosine = fabsf(dot(hit.normal, ray.d));
#if FIXED
        const float facing = sqrtf(fmaxf(cosine - 0.1f, 0));
#else
        const float facing = sqrtf(cosine - 0.1f);
#endif
        RS_WATCH(cosine);
        RS_WATCH(facing); // finding: nan
        colour = add_scaled(matte(hit), glow * (1 - facing), sky(hit.normal));
    }
    RS_CONTRIBUTE(colour);
    picture[y * width + x] = colour;
}

int main(int argc, char** argv) {
    const long frames = argc > 1 ? std::atol(argv[1]) : -1;
    float3* picture = nullptr;
    if (cudaMalloc(&picture, width * height * sizeof(float3)) != cudaSuccess) return 1;
    publish_scene();
    for (long frame = 0; frame != frames; ++frame) {
        RS_LAUNCH(render, dim3(width / 8, height / 8), dim3(8, 8), picture,
                  fabsf(sinf(0.04f * float(frame))));
        if (cudaDeviceSynchronize() != cudaSuccess) return 1;
        raystack::publish_image("picture", picture, width, height);
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
    cudaFree(picture);
}
