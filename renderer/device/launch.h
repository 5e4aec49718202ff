// The shape of one launch. C++17, for nvcc.
#pragma once

#include "image/rect.h"

namespace raystack {

/// A block's threads. At 8 wide, a warp covers 8 by 4 pixels, whose rays stay close together.
struct BlockShape {
    int width = 8;
    int height = 16;

    static constexpr int most_threads = 256;
};

/// One thread for each pixel of `area` and each sample. Blocks tile the area in x and y; z is the sample.
struct Launch {
    Rect area;
    int first_sample = 0;
    int sample_count = 1;
    BlockShape block;

    /// Bounds the buffer that holds each thread's colour until it is added to its pixel.
    static constexpr U64 most_threads = U64{1} << 23;
    /// CUDA's limit on a grid's z.
    static constexpr int most_samples = 65535;

    RS_DEVICE U32 blocks_across() const { return (area.width + block.width - 1) / block.width; }
    RS_DEVICE U32 blocks_down() const { return (area.height + block.height - 1) / block.height; }
    RS_DEVICE U32 block_size() const { return block.width * block.height; }
    RS_DEVICE U64 thread_count() const {
        return U64{blocks_across()} * blocks_down() * block_size() * static_cast<U64>(sample_count);
    }

    /// The linear index of the block that runs a pixel's `turn`th sample of this launch.
    RS_DEVICE U32 block_of(int x, int y, int turn) const {
        return (turn * blocks_down() + (y - area.y) / block.height) * blocks_across() +
               (x - area.x) / block.width;
    }
    RS_DEVICE U32 thread_of(int x, int y) const {
        return (y - area.y) % block.height * block.width + (x - area.x) % block.width;
    }
};

} // namespace raystack
