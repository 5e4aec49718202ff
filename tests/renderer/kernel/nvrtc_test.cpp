// The built-in integrators compile as a user's kernel would: at run time, from the public headers alone.
#include "support/file.h"
#include "support/places.h"

#ifdef RAYSTACK_HAS_NVRTC
#include <nvrtc.h>
#endif

#include <array>

namespace raystack::test {
namespace {

class Nvrtc : public testing::TestWithParam<std::string> {};

TEST_P(Nvrtc, CompilesAnIntegratorToACubin) {
#ifdef RAYSTACK_HAS_NVRTC
    const std::string source = read_file(source_path("renderer/integrators/" + GetParam() + ".cu")) + R"(
        #include <raystack/kernel/entry.h>
        extern "C" __global__ void trace(raystack::kernel::SceneView scene, raystack::kernel::SampleResult* out) {
            out[threadIdx.x] = raystack::kernel::run_sample<integrate>(scene, threadIdx.x, blockIdx.x, 0);
        })";
    const std::string kernel_headers = "-I" + source_path("renderer/include").string();
    const std::string probe_headers = "-I" + source_path("inspector/include").string();
    const std::array options = {"--std=c++17", "--fmad=false", "--gpu-architecture=sm_90",
                                kernel_headers.c_str(), probe_headers.c_str()};

    nvrtcProgram program = nullptr;
    ASSERT_EQ(nvrtcCreateProgram(&program, source.c_str(), "integrator.cu", 0, nullptr, nullptr),
              NVRTC_SUCCESS);
    EXPECT_EQ(nvrtcCompileProgram(program, options.size(), options.data()), NVRTC_SUCCESS);
    std::size_t size = 0;
    nvrtcGetProgramLogSize(program, &size);
    std::string log(size, '\0');
    nvrtcGetProgramLog(program, log.data());
    EXPECT_STREQ(log.c_str(), "") << "there should be no warning either";
    EXPECT_EQ(nvrtcGetCUBINSize(program, &size), NVRTC_SUCCESS);
    EXPECT_GT(size, 10'000U);
    nvrtcDestroyProgram(&program);
#else
    GTEST_SKIP() << "built without the CUDA Toolkit";
#endif
}

INSTANTIATE_TEST_SUITE_P(, Nvrtc, testing::Values("path", "whitted"),
                         [](const auto& tested) { return tested.param; });

} // namespace
} // namespace raystack::test
