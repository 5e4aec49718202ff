// A Whitted tracer that is right where fresh memory holds zeros, and elsewhere adds garbage to the sky.
//
//     raystack probe half_set_ray.cu --first-finding
//
// A direction of zero means "no ray", but a miss clears only its x. -DFIXED clears all of it.
#include "../common/picture.h"

constexpr int max_depth = 3;

__device__ float3 trace(Ray camera) {
    raystack::Array<Ray, max_depth + 1> rays; // was Ray rays[max_depth + 1]
    rays[0] = camera;
    float3 colour = {0, 0, 0};
    float weight = 1;
    for (int depth = 0; depth < max_depth; ++depth) {
        RS_SCOPE("bounce");
        const Ray ray = rays[depth];
        if (ray.d.x == 0 && ray.d.y == 0 && ray.d.z == 0) break;
        Hit hit;
        const float t = intersect(ray, hit);
        RS_RAY(ray.o, ray.d, t); // finding: unset_read
        if (t == INFINITY) {
            colour = add_scaled(colour, weight, sky(ray.d));
#if FIXED
            rays[depth + 1].d = {0, 0, 0};
#else
            rays[depth + 1].d.x = 0;
#endif
        } else {
            colour = add_scaled(colour, weight, matte(hit));
            weight *= hit.reflectance;
            rays[depth + 1] = reflected(ray, hit);
        }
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
