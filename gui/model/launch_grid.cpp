#include "model/launch_grid.h"

#include <algorithm>
#include <cmath>

namespace raystack::gui {
namespace {

constexpr double most_laid_out_threads = 1 << 22;
constexpr double longest_side = 1 << 14;

/// Within what CUDA allows, whatever a damaged file says.
double volume_of(const Extent& extent, double most) {
    return std::clamp(static_cast<double>(extent[0]) * extent[1] * extent[2], 1.0, most);
}

QString place_text(std::uint32_t index, const Extent& extent) {
    const auto [x, y, z] = coordinates(index, extent);
    if (extent[2] > 1) return QString("(%1, %2, %3)").arg(x).arg(y).arg(z);
    return extent[1] > 1 ? QString("(%1, %2)").arg(x).arg(y) : QString::number(x);
}

} // namespace

LaunchGrid::LaunchGrid(LaunchShape shape)
    : shape_(std::move(shape)), blocks_(static_cast<std::uint64_t>(volume_of(shape_.grid, UINT32_MAX))),
      threads_(static_cast<std::uint32_t>(volume_of(shape_.block, 1024))) {
    const std::uint32_t width = threads_ == shape_.block[0] ? 32 : shape_.block[0];
    cell_.setWidth(static_cast<int>(std::clamp(width, 1U, threads_)));
    cell_.setHeight((static_cast<int>(threads_) + cell_.width() - 1) / cell_.width());

    const double shown = std::min(static_cast<double>(blocks_), std::floor(most_laid_out_threads / threads_));
    const double wrapped = std::exp2(std::round(std::log2(1.5 * shown * cell_.height() / cell_.width()) / 2));
    const bool keeps_rows = blocks_ > shape_.grid[0] && shape_.grid[0] <= longest_side / cell_.width();
    const double columns = std::clamp(keeps_rows ? shape_.grid[0] : wrapped, 1.0, shown);
    across_ = {static_cast<int>(columns),
               static_cast<int>(std::min(std::ceil(shown / columns), longest_side / cell_.height()))};
}

std::optional<LaunchGrid::Place> LaunchGrid::place_at(Pixel pixel) const {
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= size().width() || pixel.y >= size().height()) return {};
    const Place place{
        static_cast<std::uint32_t>(pixel.y / cell_.height() * across_.width() + pixel.x / cell_.width()),
        static_cast<std::uint32_t>(pixel.y % cell_.height() * cell_.width() + pixel.x % cell_.width())};
    return place.block < blocks_ && place.thread < threads_ ? std::optional(place) : std::nullopt;
}

std::optional<Pixel> LaunchGrid::pixel_of(Place place) const {
    if (place.block >= blocks_ || place.thread >= threads_ ||
        std::int64_t{place.block} >= std::int64_t{across_.width()} * across_.height())
        return {};
    const auto block = static_cast<int>(place.block), thread = static_cast<int>(place.thread);
    return Pixel{block % across_.width() * cell_.width() + thread % cell_.width(),
                 block / across_.width() * cell_.height() + thread / cell_.width()};
}

QString LaunchGrid::describe(Place place) const {
    return QString("block %1, thread %2 · warp %3, lane %4")
        .arg(place_text(place.block, shape_.grid), place_text(place.thread, shape_.block))
        .arg(place.thread / 32)
        .arg(place.thread % 32);
}

} // namespace raystack::gui
