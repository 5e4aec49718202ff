// Launches that RS_LAUNCH cannot wrap, and kernels in other translation units. For a GPU only.
#include "cases.h"

#include <cuda.h>
#include <nvrtc.h>
#include <thrust/device_vector.h>
#include <thrust/sequence.h>
#include <thrust/transform.h>

#include <cstdlib>

__global__ void elsewhere(int number);
void launch_elsewhere(int number);
__device__ int halved(int number);

__global__ void here(int number) {
    RS_WATCH(number);
#ifdef __CUDACC_RDC__
    halved(number);
#endif
}

struct Square {
    raystack::Tracked<int> last;

    __host__ __device__ int operator()(int number) const {
        RS_PIXEL(number, 0);
        RS_WATCH(number * number);
        RS_CHECK(number != 900); // finds: functor
        if (number == 3) last[0] = number;
        return number * number;
    }
};

void with_thrust() {
    thrust::device_vector<int> numbers(1000), squares(1000);
    thrust::sequence(numbers.begin(), numbers.end());
    const Square square = {tracked<int>(1, "last")};
    raystack::arm("squares");
    thrust::transform(numbers.begin(), numbers.end(), squares.begin(), square);
    thrust::transform(numbers.rbegin(), numbers.rend(), squares.begin(), square);
    raystack::collect();
    std::printf("%d", static_cast<int>(squares[0]));
}

/// A module that the runtime knows nothing of gets the buffer as a parameter.
void with_driver() {
    constexpr const char* source = R"(#define RAYSTACK_ATTACH
#include <raystack/probe.h>
extern "C" __global__ void made_late(raystack::Handle probe, int base) {
    raystack::attach(probe);
    raystack::Stack<int, 2> stack;
    stack.push(base + blockIdx.x * blockDim.x + threadIdx.x);
    RS_WATCH(stack.pop());
})";
    cudaFree(nullptr);
    cudaDeviceProp card{};
    cudaGetDeviceProperties(&card, 0);
    const std::string include = "-I" + std::string(std::getenv("PROBE_INCLUDE"));
    const std::string architecture = "-arch=sm_" + std::to_string(10 * card.major + card.minor);
    const char* options[] = {"-std=c++17", include.c_str(), architecture.c_str()};
    nvrtcProgram program = nullptr;
    nvrtcCreateProgram(&program, source, "late.cu", 0, nullptr, nullptr);
    std::string text(1 << 24, '\0');
    if (nvrtcCompileProgram(program, 3, options) != NVRTC_SUCCESS) {
        nvrtcGetProgramLog(program, text.data());
        std::puts(text.c_str());
        std::exit(1);
    }
    nvrtcGetCUBIN(program, text.data());

    CUmodule module = nullptr;
    CUfunction kernel = nullptr;
    cuModuleLoadData(&module, text.data());
    cuModuleGetFunction(&kernel, module, "made_late");
    int base = 500;
    raystack::Handle probe = raystack::arm("made_late");
    void* parameters[] = {&probe, &base};
    cuLaunchKernel(kernel, 4, 1, 1, 32, 1, 1, 0, nullptr, parameters, nullptr);
    raystack::collect();
}

/// Another block writes at each replay, which is no race.
__global__ void in_turns(raystack::Tracked<int> turns) {
    if (turns[0] == static_cast<int>(blockIdx.x)) turns[1] = 1;
}

void with_graph() {
    cudaStream_t stream = nullptr;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t runnable = nullptr;
    const raystack::Tracked<int> turns = tracked<int>(2, "turns");
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    RS_LAUNCH_ON(elsewhere, 1, 1, 0, stream, 6);
    RS_LAUNCH_ON(in_turns, 2, 1, 0, stream, turns);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&runnable, graph, 0);
    for (int replay = 0; replay < 2; ++replay) {
        cudaMemcpy(turns.data(), &replay, sizeof replay, cudaMemcpyHostToDevice);
        raystack::arm("graph");
        cudaGraphLaunch(runnable, stream);
        raystack::collect();
    }
}

int main(int argc, char** argv) {
    return run_case(argc, argv,
                    {
                        {"units",
                         [] {
                             RS_LAUNCH(here, 1, 1, 8);
                             RS_LAUNCH(elsewhere, 1, 1, 9);
                             launch_elsewhere(10);
                             elsewhere<<<1, 1>>>(11); // not wrapped, so dormant
                             cudaDeviceSynchronize();
                         }},
                        {"thrust", with_thrust},
                        {"driver", with_driver},
                        {"graph", with_graph},
                    });
}
