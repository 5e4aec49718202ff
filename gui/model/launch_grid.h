#pragma once

#include "capture/track.h"

#include <QSize>
#include <QString>

namespace raystack::gui {

/// Lays a launch out as a picture with a pixel for each thread. Blocks and grids of one dimension are wrapped
/// into rows, a block's at each warp. Layers of z lie below one another.
class LaunchGrid {
public:
    struct Place {
        std::uint32_t block = 0;
        std::uint32_t thread = 0; ///< within it
    };

    explicit LaunchGrid(LaunchShape shape);

    const LaunchShape& shape() const { return shape_; }
    std::uint64_t blocks() const { return blocks_; }
    std::uint32_t threads_per_block() const { return threads_; }

    /// In pixels. A launch of many millions of threads is cut short.
    QSize size() const { return {across_.width() * cell_.width(), across_.height() * cell_.height()}; }
    QSize block_size() const { return cell_; }

    std::optional<Place> place_at(Pixel pixel) const;
    std::optional<Pixel> pixel_of(Place place) const;

    /// What `--thread` takes.
    std::uint64_t index_of(Place place) const { return std::uint64_t{place.block} * threads_ + place.thread; }

    /// "block 3, thread 70 · warp 2, lane 6".
    QString describe(Place place) const;

private:
    LaunchShape shape_;
    std::uint64_t blocks_;
    std::uint32_t threads_;
    QSize cell_;
    QSize across_; ///< in blocks
};

} // namespace raystack::gui
