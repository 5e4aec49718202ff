// One kernel, written with the probe and without. RAYSTACK_DISABLE must leave the same machine code.
struct Ray {
    float3 o, d;
};

#ifdef WITHOUT_PROBE
#define PROBE(...)
using Floats = float*;
using Rays = Ray[3];
using Tile = float[64];
using RayPointer = Ray*;
#else
#include <raystack/probe.h>
#define PROBE(...) __VA_ARGS__
using Floats = raystack::Tracked<float>;
using Rays = raystack::Array<Ray, 3>;
using Tile = raystack::Array<float, 64>;
using RayPointer = raystack::Pointer<Ray>;
RS_FIELDS(Ray, o, d);
#endif

extern "C" __global__ void kernel(Floats x, Floats sum, int depth) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    PROBE(RS_PIXEL(i, 0); RS_SAMPLE(depth);)
    __shared__ Tile tile;
    tile[threadIdx.x] = x[i];
    __syncthreads();
    Rays rays;
    for (int k = 0; k < depth; ++k) rays[k] = {{tile[k], 1, 2}, {0, tile[k + 1], 1}};
    float light = 0;
    for (RayPointer ray = rays; ray != rays + depth; ++ray) {
        PROBE(RS_SCOPE("bounce");)
        const float t = sqrtf(ray->o.x * ray->d.y + ray->d.z);
        PROBE(RS_RAY(ray->o, ray->d, t); RS_WATCH(t); RS_WATCH(*ray); RS_CHECK(t > 0);)
        light += t * t;
        PROBE(RS_CONTRIBUTE(ray->d); RS_END("absorbed");)
    }
    PROBE(RS_RESULT(rays[0].o);)
    x[i] = light;
    atomicAdd(&sum[0], light);
}
