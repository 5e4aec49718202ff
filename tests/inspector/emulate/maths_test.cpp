// Vector types, maths, half precision and cuRAND.
#include "emulation.h"

#include <cuda.h>
#include <cuda_fp16.h>
#include <curand.h>
#include <curand_kernel.h>
#include <math_constants.h>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <climits>

// From the table of alignments in CUDA's programming guide.
static_assert(alignof(char2) == 2 && alignof(uchar3) == 1 && alignof(uchar4) == 4 && alignof(short4) == 8);
static_assert(alignof(int2) == 8 && alignof(float3) == 4 && alignof(float4) == 16 && alignof(double2) == 16);
static_assert(alignof(double3) == 8 && alignof(double4) == 16 && alignof(longlong2) == 16);
static_assert(sizeof(float3) == 12 && sizeof(double4) == 32 && sizeof(dim3) == 12 && sizeof(half) == 2);
static_assert(std::is_same_v<decltype(sqrt(1.0F) + abs(1.0F)), float>);
static_assert(std::is_same_v<decltype(min(1, 2U)), unsigned> &&
              std::is_same_v<decltype(max(1.0F, 2.0)), double>);
static_assert(sizeof(curandState) == 48);

namespace {

using raystack::emulate::Emulation;
using testing::ElementsAreArray;

TEST_F(Emulation, MinAndMaxAreCudas) {
    using namespace std; // must not make them ambiguous
    EXPECT_EQ(min(-1, 2), -1);
    EXPECT_EQ(max(-1, 2U), UINT_MAX);
    EXPECT_EQ(min(2.0F, CUDART_NAN_F), 2);
    EXPECT_EQ(max(CUDART_NAN_F, 2.0F), 2);
    EXPECT_TRUE(signbit(min(0.0F, -0.0F)));
    EXPECT_FALSE(signbit(max(-0.0F, 0.0F)));
}

TEST_F(Emulation, MathsFunctions) {
    EXPECT_EQ(rsqrtf(16), 0.25F);
    EXPECT_FLOAT_EQ(rcbrtf(8), 0.5F);
    EXPECT_EQ(norm3df(2, 3, 6), 7);
    EXPECT_FLOAT_EQ(normcdff(1), 0.84134475F);
    EXPECT_EQ(sinpif(1001), 0);
    EXPECT_EQ(cospif(-2.5F), 0);
    EXPECT_DOUBLE_EQ(sinpi(-0.75), -CUDART_SQRT_HALF);
    EXPECT_DOUBLE_EQ(cospi(1.25), -CUDART_SQRT_HALF);
    float sine = 0;
    float cosine = 0;
    __sincosf(CUDART_PI_F / 6, &sine, &cosine);
    EXPECT_FLOAT_EQ(sine, 0.5F);
    EXPECT_FLOAT_EQ(__expf(CUDART_LN2_F), 2);
    EXPECT_EQ(__saturatef(CUDART_NAN_F), 0);
    EXPECT_EQ(__saturatef(3), 1);
    EXPECT_EQ(__fmaf_rn(4097, 4097, -16785408), 1); // the product needs 25 bits
    EXPECT_EQ(__fadd_rn(__fmul_rn(4097, 4097), -16785408), 0);
}

TEST_F(Emulation, ConversionsRoundAndSaturate) {
    EXPECT_EQ(__float2int_rn(2.5F), 2);
    EXPECT_EQ(__float2int_rz(-2.7F), -2);
    EXPECT_EQ(__float2int_rd(-2.2F), -3);
    EXPECT_EQ(__float2int_ru(2.2F), 3);
    EXPECT_EQ(__float2int_rn(0x1p31F), INT_MAX);
    EXPECT_EQ(__float2int_rn(CUDART_NAN_F), 0);
    EXPECT_EQ(__float2uint_rz(-5), 0U);
    EXPECT_EQ(__float_as_uint(CUDART_NAN_F), 0x7fffffffU);
    EXPECT_EQ(__int_as_float(0x3fc00000), 1.5F);
}

TEST_F(Emulation, BitIntrinsics) {
    EXPECT_EQ(__popc(0xf0f1), 9);
    EXPECT_EQ(__clz(0), 32);
    EXPECT_EQ(__clzll(256), 55);
    EXPECT_EQ(__ffs(24), 4);
    EXPECT_EQ(__brev(0x12345678), 0x1e6a2c48U);
    EXPECT_EQ(__byte_perm(0x33221100, 0x77665544, 0x0572), 0x00557722U);
    EXPECT_EQ(__mul24(0x7fffffff, 3), -3);
    EXPECT_EQ(__umul24(0x01000002, 3), 6U);
    EXPECT_EQ(__mulhi(INT_MIN, 4), -2);
    EXPECT_EQ(__umul64hi(1ULL << 63, 6), 3U);
}

TEST_F(Emulation, HalvesRoundToNearestEven) {
    const std::pair<float, unsigned> cases[] = {
        {1, 0x3c00},    {-2, 0xc000},  {65519, 0x7bff}, {65520, 0x7c00},       {2049, 0x6800},
        {2051, 0x6802}, {0x1p-24F, 1}, {0x1p-25F, 0},   {0x1.ffep-15F, 0x400}, {CUDART_NAN_F, 0x7fff}};
    for (const auto& [value, bits] : cases) EXPECT_EQ(__half_as_ushort(__float2half(value)), bits) << value;
    for (unsigned short bits = 0; bits <= 0x7c00; ++bits)
        ASSERT_EQ(__half_as_ushort(__half2float(__ushort_as_half(bits))), bits);
    EXPECT_EQ(__half2float(half(2048) + half(1)), 2048);
    EXPECT_TRUE(half(3) / half(-2) < half(-1));
}

// These values were printed by CUDA 13.0's own curand_kernel.h, run on the host.
TEST_F(Emulation, CurandGivesCudasSequence) {
    const struct {
        unsigned long long seed, subsequence, offset;
        unsigned draws[3];
    } cases[] = {
        {0, 0, 0, {3179217846, 1883133293, 2220552389}},
        {1984, 1, 0, {671829168, 1601399139, 1761609922}},
        {1984, 959999, 0, {2728787792, 296417257, 2231473147}},
        {0x123456789abcdef0, 7, 1000003, {3250811739, 223484392, 2746482769}},
        {~0ULL, ~0ULL, ~0ULL, {306211019, 1524243084, 1962521252}},
    };
    curandState state;
    for (const auto& known : cases) {
        curand_init(known.seed, known.subsequence, known.offset, &state);
        EXPECT_THAT((std::vector{curand(&state), curand(&state), curand(&state)}),
                    ElementsAreArray(known.draws));
    }
    curand_init(1984, 5, 0, &state);
    EXPECT_EQ(curand_uniform(&state), 0x1.f42d42p-2F);
    EXPECT_EQ(curand_uniform_double(&state), 0x1.ec9fe5593f548p-5);
    for (const float normal : {0.332916439F, -1.84176314F, 0.840712845F})
        EXPECT_NEAR(curand_normal(&state), normal, 2e-6);
    for (const double normal : {-1.0799256835297819, 1.8676094951480939, -0.18013291147739227})
        EXPECT_NEAR(curand_normal_double(&state), normal, 1e-14);
    EXPECT_EQ(curand(&state), 2770391158U);
}

struct Shape {
    __device__ virtual ~Shape() = default;
    __device__ virtual float distance(float3 point) const = 0;
};

struct UnitSphere : Shape {
    __device__ float distance(float3 point) const override {
        return glm::length(glm::vec3(point.x, point.y, point.z)) - 1;
    }
};

TEST_F(Emulation, AnObjectMadeInOneKernelServesTheNext) {
    auto** shape = allocate<Shape*>(1);
    float distance = 0;
    raystack::emulate::run({1, 1}, [&] { *shape = new UnitSphere; });
    raystack::emulate::run({1, 1}, [&] {
        distance = (*shape)->distance(make_float3(2, 3, 6));
        delete *shape;
    });
    EXPECT_EQ(distance, 6);
}

} // namespace
