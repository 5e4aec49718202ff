// A Whitted tracer that was right with blocks of 8x8 threads, and draws stripes of garbage with 16x16.
//
//     raystack probe shared_overrun.cu --first-finding
//
// The rays in shared memory still have 64 rows. -DFIXED sizes the array by the block.
#include "../common/picture.h"

constexpr int max_depth = 3;
constexpr int block_side = 16;
#if FIXED
constexpr int rows = block_side * block_side;
#else
constexpr int rows = 64;
#endif

__device__ float3 trace(Ray camera) {
    __shared__ raystack::Array<Ray[max_depth], rows> all_rays;    // was Ray all_rays[rows][max_depth]
    Ray* rays = all_rays[threadIdx.y * blockDim.x + threadIdx.x]; // finding: out_of_bounds
    rays[0] = camera;
    float3 colour = {0, 0, 0};
    float weight = 1;
    for (int depth = 0; depth < max_depth; ++depth) {
        RS_SCOPE("bounce");
        const Ray ray = rays[depth];
        Hit hit;
        const float t = intersect(ray, hit);
        RS_RAY(ray.o, ray.d, t);
        if (t == INFINITY) return add_scaled(colour, weight, sky(ray.d));
        colour = add_scaled(colour, weight, matte(hit));
        weight *= hit.reflectance;
        if (depth + 1 < max_depth) rays[depth + 1] = reflected(ray, hit);
    }
    return colour;
}

__global__ void render(uchar3* picture) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    RS_PIXEL(x, y);
    picture[y * width + x] = to_bytes(trace(camera_ray(x, y)));
}

int main() {
    uchar3* picture = new_picture();
    RS_LAUNCH(render, dim3(width / block_side, height / block_side), dim3(block_side, block_side), picture);
    return finish(picture);
}
