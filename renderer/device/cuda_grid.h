#pragma once

#include "device/exposure.h"

#include <cuda_runtime_api.h>

namespace raystack::cuda {

/// The threads that run an exposure.
struct Grid {
    dim3 blocks, threads;

    explicit Grid(const Exposure& exposure) {
        constexpr U32 enough_blocks = 2048; // for any card; those that start late find nothing left
        const Launch& launch = exposure.launch;
        if (exposure.taken != nullptr) {
            blocks = minimum(exposure.sample_count() / sharing_block + 1, enough_blocks);
            threads = sharing_block;
        } else {
            blocks = dim3(launch.blocks_across(), launch.blocks_down(), launch.sample_count);
            threads = dim3(launch.block.width, launch.block.height);
        }
    }
};

} // namespace raystack::cuda
