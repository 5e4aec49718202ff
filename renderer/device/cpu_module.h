#pragma once

#include "jit/kernel_cache.h"
#include "jit/module.h"
#include "jit/shared_library.h"

#include <raystack/kernel/entry.h>

namespace raystack {

/// An integrator in a shared library.
class CpuModule final : public Module {
public:
    explicit CpuModule(const CompiledKernel& compiled);

    /// Runs one sample on this thread. Throws KernelFault if it crashes, or takes more processor time than
    /// the scene allows.
    kernel::SampleResult run(const ResidentScene& scene, int x, int y, int sample) const;

private:
    void store(std::size_t parameter, const void* bytes, std::size_t size) override;

    SharedLibrary library_;
    kernel::RunSample* run_sample_ = nullptr;
    std::vector<void*> variables_;
};

} // namespace raystack
