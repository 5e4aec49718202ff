// Watches of every kind of type, and the choice of what to capture.
#include "cases.h"

#include <cuda_fp16.h>
#include <glm/glm.hpp>

namespace user {

constexpr float limit = 2.5F;

enum class Lobe : short { Mirror = -2 };

struct Hit {
    float t;
    bool front;
    double area;
    float3 normal;
    int ids[2];
};

class Vec3 {
public:
    __host__ __device__ Vec3(float x, float y, float z) : e_{x, y, z} {}
    __host__ __device__ float operator[](int i) const { return e_[i]; }

private:
    float e_[3];
};

struct Ray {
    __host__ __device__ Ray(Vec3 from, Vec3 along) : origin(from), direction(along) {}
    Vec3 origin, direction;
    int depth = 7;
};
RS_FIELDS(Ray, direction, origin, depth);

struct Particle {
    float x, y;
    int mass;
};

struct Bits {
    unsigned low : 4, high : 28;
};

} // namespace user

__global__ void types(const float* pointer) {
    RS_WATCH_AS("char", static_cast<signed char>(-5));
    RS_WATCH_AS("ushort", static_cast<unsigned short>(65535));
    RS_WATCH_AS("int64", -(1LL << 62) - 1);
    RS_WATCH_AS("uint64", ~0ULL);
    RS_WATCH_AS("bool", threadIdx.x == 0);
    RS_WATCH_AS("half", __float2half(-0.375F));
    RS_WATCH_AS("double", 0.1);
    RS_WATCH(pointer);
    RS_WATCH(user::Lobe::Mirror);
    RS_WATCH_AS("uchar4", make_uchar4(1, 2, 3, 255));
    RS_WATCH_AS("double3", make_double3(1, 2, 0.1));
    RS_WATCH(blockDim);
    RS_WATCH_AS("vec3", glm::vec3(1, 2, 3));
    RS_WATCH_AS("mat2", glm::mat2(1, 2, 3, 4));
    int squares[11];
    for (int i = 0; i < 11; ++i) squares[i] = i * i;
    RS_WATCH(squares);
    const user::Hit hit = {0.5F, true, 2, {0, 1, 0}, {8, 9}};
    RS_WATCH(hit);
    const user::Ray ray({1, 2, 3}, {4, 5, 6});
    RS_WATCH(ray);
    const user::Particle particle = {1, 2, 3};
    RS_WATCH(particle);
    const user::Bits bits = {1, 2};
    RS_WATCH(bits);
    RS_WATCH(bits.high);
    RS_WATCH(user::limit);
    const volatile float shaky = 3;
    RS_WATCH(shaky);
}

class Opaque {
public:
    __device__ Opaque(float first, float second) : first_(first), second_(second) {}
    __device__ float sum() const { return first_ + second_; }

private:
    float first_, second_;
};

class Befriended : Opaque {
public:
    __device__ explicit Befriended(int secret) : Opaque(0, 0), secret_(secret) {}
    friend RS_FIELDS(Befriended, secret_);

private:
    int secret_;
};

__global__ void awkward(float zero) {
    struct Spaced {
        float a;
        alignas(16) float b;
        float c, d[2];
    } spaced{};
    spaced.d[1] = 5;
    RS_WATCH_AS("spaced", spaced);
    struct Mixed {
        int x, y, z;
        float w;
    };
    RS_WATCH_AS("mixed", Mixed{1, 2, 3, 1.5F});
    RS_WATCH_AS("own", Befriended(4));
    raystack::Stack<Opaque, 2> stack; // which has no default constructor
    stack.push({1, zero / zero});     // NOLINT(misc-redundant-expression)
    RS_WATCH(stack.pop());
    RS_SAMPLE(1);
    struct Rgb {
        float r, g, b;
    };
    RS_CONTRIBUTE(Rgb{1, 2, 3});
    RS_CONTRIBUTE(0.5F);
    float3 points[40] = {};
    points[39].y = zero / zero; // NOLINT(misc-redundant-expression)
    RS_WATCH(points);
}

__host__ __device__ int twice(int number) {
    RS_WATCH(number);
    return 2 * number;
}

__global__ void first(int base) {
    twice(base + (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x);
}

template <class Number>
__global__ void second(Number base) {
    twice(static_cast<int>(base) + threadIdx.x);
}

__global__ void plane() {
    twice(100 * (blockIdx.y * blockDim.y + threadIdx.y) + blockIdx.x * blockDim.x + threadIdx.x);
}

__global__ void defaults(float* nothing, int2 pair, int last = 5) {
    twice((nothing == nullptr ? 100 : 0) + 10 * pair.y + last);
}

__global__ void many_fail() {
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    for (int turn = 0; turn < 3; ++turn) {
        RS_CHECK(index < 1000);   // finds: many
        RS_CHECK(index != 70000); // finds: one
    }
}

__global__ void chatty() {
    for (int turn = 0; turn < 100; ++turn) RS_WATCH(turn);
}

#ifndef __CUDACC__
__attribute__((no_sanitize("undefined"))) // or it would report the fault before the emulator can
#endif
__global__ void fail(int how, int* nowhere) {
    if (threadIdx.x != 3) return;
    RS_WATCH(how);
    RS_CHECK(how < 0); // finds: before the failure
    if (how == 0) __trap();
    if (how == 1) *nowhere = 1;
    for (const long long start = clock64(); how == 2 && clock64() - start < 8000000000LL;) {
    }
}

void publish() {
    raystack::publish_image("bytes", std::vector<uchar4>{{255, 0, 188, 9}}.data(), 1, 1);
    const float padded[] = {1, 2, 3, -1, 4, 5, 6, -1};
    raystack::publish_image("padded", padded, 1, 2, raystack::ImageLayout().pitch(16).flip().scale(0.5F));
    float4* pixels = on_device<float4>({{1, 1, 1, 1}, {1, INFINITY, 1, 1}});
    for (int frame = 0; frame < 7; ++frame)
        raystack::publish_image("device", pixels, 2, 1, raystack::ImageLayout().scale(frame)); // finds: image
    raystack::publish_image("absent", static_cast<float3*>(nullptr), 2, 2);
    raystack::publish_sphere(user::Vec3(1, 2, 3), 4);
    const std::vector<float3> corners = {{0, 0, 1}, {0, 2, 0}, {3, 0, 0}};
    raystack::publish_triangles(on_device(corners), 1);
    raystack::publish_triangles(corners.data(), 3, std::vector<int>{2, 1, 0}.data(), 1);
    raystack::publish_model("room.obj");
}

void armed_until(void (*end)()) {
    raystack::arm("both");
    RS_LAUNCH(first, 1, 4, 10);
    RS_LAUNCH(fail, 1, 64, 0, nullptr);
    cudaDeviceSynchronize();
    end();
}

void launches() {
    cudaStream_t stream = nullptr;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    int evaluations = 0;
    RS_LAUNCH(first, 2, dim3(20, 2), 1000 * ++evaluations);
    RS_LAUNCH(second, 1, 64, 2000.0);
    RS_LAUNCH_ON((second<int>), 1, 64, 0, stream, 3000);
    twice(evaluations);
    cudaStreamDestroy(stream);
}

/// Pixel (x, y) traces x + 1 rays in each of two samples, and has y + 1 slots in use.
__global__ void bounces() {
    const int x = threadIdx.x, y = threadIdx.y;
    for (int sample = 0; sample < 2; ++sample) {
        RS_SAMPLE(sample);
        raystack::Stack<int, 4> waiting;
        for (int slot = 0; slot <= y; ++slot) waiting.push(slot);
        for (int depth = 1; depth <= x + 1; ++depth) {
            user::Ray ray({0, 0, 0}, {0, 0, 1});
            ray.depth = 100 * sample + 10 * y + depth;
            RS_RAY(ray.origin, ray.direction, 1.0f);
            RS_WATCH(ray);
        }
    }
}

int main(int argc, char** argv) {
    return run_case(argc, argv,
                    {
                        {"types", [] { RS_LAUNCH(types, 1, 2, reinterpret_cast<const float*>(0xabc0)); }},
                        {"awkward", [] { RS_LAUNCH(awkward, 1, 1, 0); }},
                        {"launches", launches},
                        {"bounces", [] { RS_LAUNCH(bounces, 1, dim3(3, 2)); }},
                        {"exit", [] { armed_until([] { std::exit(0); }); }},
                        {"abort", [] { armed_until(std::abort); }},
                        {"plane", [] { RS_LAUNCH(plane, dim3(2, 2), dim3(4, 4)); }},
                        {"conversions",
                         [] {
                             RS_LAUNCH(defaults, 1, 1, NULL, {1, 2}, 3); // NOLINT(modernize-use-nullptr)
                             RS_LAUNCH(defaults, 1, 1, nullptr, make_int2(1, 4));
                         }},
                        {"reset",
                         [] {
                             RS_LAUNCH(first, 1, 1, 1);
                             cudaDeviceReset();
                             RS_LAUNCH(second, 1, 1, 2);
                         }},
                        {"refused",
                         [] {
                             RS_LAUNCH(first, 1, 2048, 1);
                             std::printf("%d", cudaGetLastError() != cudaSuccess);
                         }},
                        {"many", [] { RS_LAUNCH(many_fail, 400, 256); }},
                        {"chatty", [] { RS_LAUNCH(chatty, 1, 1); }},
                        {"trap", [] { RS_LAUNCH(fail, 1, 64, 0, nullptr); }},
                        {"fault", [] { RS_LAUNCH(fail, 1, 64, 1, nullptr); }},
                        {"hang", [] { RS_LAUNCH(fail, 1, 64, 2, nullptr); }},
                        {"publish", publish},
                        {"gpu", [] { std::exit(cudaDeviceSynchronize() == cudaSuccess ? 0 : 1); }},
                    });
}
