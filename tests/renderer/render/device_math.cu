#include "renderer/render/device_math.h"

#include <raystack/math/scalar.h>

namespace raystack::test {
namespace {

__device__ U64 misrounded;

__global__ void compare_with_ieee() {
    const float x = float_from_bits(blockIdx.x * blockDim.x + threadIdx.x);
    const float inverse = __fdiv_rn(1, with_sign_of(clamped(absolute(x), 0x1p-120F, 0x1p120F), x));
    const float root = x < 0x1p-100F ? 0 : __fsqrt_rn(minimum(x, 0x1p120F));
    const auto differ = [](float a, float b) { return bits_of(canonical(a)) != bits_of(canonical(b)); };
    if (differ(reciprocal(x), inverse) || differ(safe_root(x), root)) atomicAdd(&misrounded, 1ULL);
}

} // namespace

std::optional<unsigned long long> count_misrounded_on_gpu() {
    compare_with_ieee<<<1U << 24, 1U << 8>>>();
    U64 count = 0;
    if (cudaGetLastError() != cudaSuccess ||
        cudaMemcpyFromSymbol(&count, misrounded, sizeof count) != cudaSuccess)
        return {};
    return count;
}

} // namespace raystack::test
