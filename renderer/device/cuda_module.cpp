#include "device/cuda_module.h"

#include "device/cuda_buffer.h"
#include "device/cuda_grid.h"
#include "device/kernel_fault.h"
#include "jit/shared_library.h"
#include "support/file.h"
#include "support/stopwatch.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <cstdio>
#include <thread>

namespace raystack::cuda {
namespace {

/// For each thread of a kernel that recurses, whose need the compiler cannot tell. CUDA's default is 1 KiB.
constexpr std::size_t recursion_stack_bytes = 16384;

/// The runtime can load a cubin only from CUDA 12.8. Linking the driver would keep the program from starting
/// where there is none.
struct Driver {
    SharedLibrary library{"libcuda.so.1"};
    decltype(cuModuleLoadData)& load = library.get<decltype(cuModuleLoadData)>("cuModuleLoadData");
    decltype(cuModuleUnload)& unload = library.get<decltype(cuModuleUnload)>("cuModuleUnload");
    decltype(cuModuleGetFunction)& function =
        library.get<decltype(cuModuleGetFunction)>("cuModuleGetFunction");
    decltype(cuModuleGetGlobal_v2)& global =
        library.get<decltype(cuModuleGetGlobal_v2)>("cuModuleGetGlobal_v2");
    decltype(cuLaunchKernel)& launch = library.get<decltype(cuLaunchKernel)>("cuLaunchKernel");
};

const Driver& driver() {
    static const Driver loaded;
    return loaded;
}

/// The driver and the runtime number their errors alike.
void check_driver(CUresult result, std::string_view doing) {
    check(static_cast<cudaError_t>(result), doing);
}

/// ptxas says so only in a debug build. Otherwise the sign is a function of the user's that it has not
/// inlined.
bool may_recurse(std::string_view cubin, std::string_view output) {
    constexpr std::string_view callee = "$raystack_trace$_Z";
    for (std::size_t at = 0; (at = cubin.find(callee, at)) != std::string_view::npos;) {
        const std::string_view name = cubin.substr(at += callee.size());
        if (!name.starts_with("N8raystack") && !name.starts_with("NK8raystack")) return true;
    }
    return output.find("cannot be statically determined") != std::string_view::npos;
}

/// While it lives, what a kernel prints goes to standard error, since standard output may be JSON.
class PrintsToErrors {
public:
    PrintsToErrors() {
        std::fflush(stdout);
        dup2(STDERR_FILENO, STDOUT_FILENO);
    }
    PrintsToErrors(const PrintsToErrors&) = delete;
    PrintsToErrors& operator=(const PrintsToErrors&) = delete;
    ~PrintsToErrors() {
        std::fflush(stdout);
        dup2(output_, STDOUT_FILENO);
        close(output_);
    }

private:
    int output_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
};

/// cudaErrorNotReady if the time runs out.
cudaError_t wait_for_stream(double seconds) {
    for (const Stopwatch watch;; std::this_thread::yield()) {
        const bool late = watch.seconds() > seconds; // read first, in case the process was suspended
        if (const cudaError_t status = cudaStreamQuery(nullptr); status != cudaErrorNotReady || late)
            return status;
    }
}

std::string describe_status(cudaError_t status, float time_limit) {
    switch (status) {
    case cudaErrorNotReady: return KernelFault::endless(time_limit);
    case cudaErrorLaunchTimeout:
        return "is in an endless loop, or needs longer than the display's watchdog allows";
    case cudaErrorIllegalAddress: return "used an illegal address";
    case cudaErrorMisalignedAddress: return "used a misaligned address";
    default: return fmt::format("crashed ({})", cudaGetErrorString(status));
    }
}

} // namespace

void CudaModule::Unload::operator()(CUmodule module) const {
    if (!is_hung) driver().unload(module);
}

CudaModule::CudaModule(const CompiledKernel& compiled) {
    Buffer<kernel::ParameterList> buffer;
    kernel::ParameterList* list = buffer.zeroed(1); // which also gives this thread the runtime's context
    CUmodule loaded = nullptr;
    const std::string cubin = read_file(compiled.file);
    check_driver(driver().load(&loaded, cubin.data()), "loading the compiled kernel");
    module_.reset(loaded);
    trace_ = function("raystack_trace");
    control_ = variable("_ZN8raystack5probe14device_controlE");
    if (may_recurse(cubin, compiled.report.output))
        check(cudaDeviceSetLimit(cudaLimitStackSize, recursion_stack_bytes), "making room for recursion");

    std::array<void*, 1> arguments{static_cast<void*>(&list)};
    check_driver(driver().launch(function("raystack_describe"), 1, 1, 1, 1, 1, 1, 0, nullptr,
                                 arguments.data(), nullptr),
                 "reading the kernel's parameters");
    declare(download(list, 1).front());
    for (const KernelParameter& parameter : parameters())
        variables_.push_back(variable(parameter.name.c_str()));
}

CUfunction CudaModule::function(const char* name) const {
    CUfunction found = nullptr;
    check_driver(driver().function(&found, module_.get(), name), fmt::format("looking for {}", name));
    return found;
}

void* CudaModule::variable(const char* name) const {
    CUdeviceptr found = 0;
    check_driver(driver().global(&found, nullptr, module_.get(), name), fmt::format("looking for {}", name));
    return std::bit_cast<void*>(found);
}

void CudaModule::store(std::size_t parameter, const void* bytes, std::size_t size) {
    check(cudaMemcpyAsync(variables_[parameter], bytes, size, cudaMemcpyHostToDevice), "setting a parameter");
}

void CudaModule::trace_samples(const ResidentScene& scene, const Exposure& exposure,
                               const probe::Control& control) {
    check(cudaMemcpyAsync(control_, &control, sizeof control, cudaMemcpyHostToDevice), "arming the probe");
    const Grid grid(exposure);
    std::array<void*, 2> arguments{const_cast<kernel::SceneView*>(&scene.view),
                                   const_cast<Exposure*>(&exposure)};
    check_driver(driver().launch(trace_, grid.blocks.x, grid.blocks.y, grid.blocks.z, grid.threads.x,
                                 grid.threads.y, 1, 0, nullptr, arguments.data(), nullptr),
                 "launching the kernel");
    const PrintsToErrors redirection;
    const cudaError_t status = wait_for_stream(scene.code.time_limit);
    if (status == cudaSuccess)
        return check(cudaStreamSynchronize(nullptr), "passing on what the kernel printed");
    is_hung = status == cudaErrorNotReady;
    throw KernelFault(describe_status(status, scene.code.time_limit),
                      {scene.settings, scene.code, exposure.launch, exposure.active, true});
}

} // namespace raystack::cuda
