// Builds as it is, and must not once any of the OUTSIDE_ macros is defined.
#ifdef OUTSIDE_THRUST
#include <thrust/device_vector.h>
#endif

// As helper_math.h does where there is no nvcc.
inline int max(int a, int b) {
    return a > b ? a : b;
}
inline float rsqrtf(float x) {
    return 1 / sqrtf(x);
}

__global__ void kernel(float* x) {
    *x = rsqrtf(static_cast<float>(max(4, 1)));
#ifdef OUTSIDE_SHUFFLE
    *x = __shfl_down_sync(~0U, *x, 1);
#endif
#ifdef OUTSIDE_TEXTURE
    *x = tex2D<float>(0, 0, 0);
#endif
#ifdef OUTSIDE_DYNAMIC_SHARED
    extern __shared__ float dynamic_tile[];
    *x = dynamic_tile[0];
#endif
}

int main() {
    float x = 0;
    raystack::emulate::run({1, 1}, [&] { kernel(&x); });
#ifdef OUTSIDE_RUNTIME
    cudaGraphLaunch(nullptr, nullptr);
#endif
    printf("%g\n", x);
}
