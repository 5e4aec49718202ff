// A Whitted tracer that was right with three bounces, and draws garbage between the mirrors with six.
//
//     raystack probe local_overrun.cu --first-finding
//
// Each thread still has room for three rays. -DFIXED sizes the array by the depth.
#include "../common/picture.h"

constexpr int max_depth = 6;
#if FIXED
constexpr int slots = max_depth;
#else
constexpr int slots = 3;
#endif

__device__ float3 trace(Ray camera) {
    raystack::Array<Ray, slots> rays; // was Ray rays[slots]
    rays[0] = camera;
    float3 colour = {0, 0, 0};
    float weight = 1;
    for (int depth = 0; depth < max_depth; ++depth) {
        RS_SCOPE("bounce");
        const Ray ray = rays[depth]; // finding: out_of_bounds
        Hit hit;
        const float t = intersect(ray, hit);
        RS_RAY(ray.o, ray.d, t);
        if (t == INFINITY) return add_scaled(colour, weight, sky(ray.d));
        colour = add_scaled(colour, weight, matte(hit));
        weight *= hit.reflectance;
        if (depth + 1 < max_depth) rays[depth + 1] = reflected(ray, hit); // finding: out_of_bounds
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
    RS_LAUNCH(render, dim3(width / 8, height / 8), dim3(8, 8), picture);
    return finish(picture);
}
