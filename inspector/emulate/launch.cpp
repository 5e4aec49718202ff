#include <raystack/emulate/launch.h>

#include "errors.h"
#include "faults.h"
#include "order.h"
#include "scheduler.h"
#include "shared_memory.h"

#include <cstdio>
#include <new>

namespace raystack::emulate {
namespace {

bool within(dim3 size, dim3 limit) {
    return size.x <= limit.x && size.y <= limit.y && size.z <= limit.z && volume(size) != 0;
}

} // namespace

void run(const Launch& launch, const std::function<void()>& thread) {
    if (Scheduler* outer = Scheduler::in_kernel()) {
        std::fputs("Emulation: a kernel cannot launch another.\n", stderr);
        outer->fail(cudaErrorNotSupported);
    }
    on_device([&] {
        if (!within(launch.grid, max_grid) || !within(launch.block, max_block) ||
            volume(launch.block) > max_block_threads)
            return cudaErrorInvalidConfiguration;
        if (launch.shared_bytes > max_shared_bytes) return cudaErrorInvalidValue;
        try {
            catch_kernel_faults();
            look_for_shared_memory_again();
            const cudaError_t error = Scheduler(launch, thread).run();
            if (error != cudaSuccess) set_sticky_error(error);
            return error;
        } catch (const std::bad_alloc&) {
            return cudaErrorLaunchOutOfResources;
        }
    });
}

} // namespace raystack::emulate
