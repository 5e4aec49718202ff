#pragma once

#include "device/exposure.h"
#include "jit/kernel_cache.h"
#include "jit/module.h"

#include <cuda.h>

namespace raystack::cuda {

/// An integrator in a cubin.
class CudaModule final : public Module {
public:
    explicit CudaModule(const CompiledKernel& compiled);

    /// Traces the samples, and waits for them. Throws KernelFault if that faults, or outlasts the scene's
    /// limit.
    void trace_samples(const ResidentScene& scene, const Exposure& exposure, const probe::Control& control);

private:
    struct Unload {
        void operator()(CUmodule module) const;
    };

    CUfunction function(const char* name) const;
    void* variable(const char* name) const;
    void store(std::size_t parameter, const void* bytes, std::size_t size) override;

    std::unique_ptr<CUmod_st, Unload> module_;
    CUfunction trace_ = nullptr;
    void* control_ = nullptr;
    std::vector<void*> variables_;
};

} // namespace raystack::cuda
