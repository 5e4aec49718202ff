#include "render/schedule.h"

#include "scene/region.h"
#include "support/error.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack {
namespace {

constexpr std::uint64_t first_launch_size = 1 << 14;

} // namespace

Schedule::Schedule(const Settings& settings, const Tuning& tuning)
    : Schedule(settings, tuning, {region_of(settings)}) {}

Schedule::Schedule(const Settings& settings, const Tuning& tuning, const Sums& start)
    : region_(start.window), spp_(settings.spp), tuning_(tuning),
      launch_size_(tuning.launch_size > 0 ? tuning.launch_size : first_launch_size),
      tiles_(start.unfinished(spp_)) {
    std::ranges::reverse(tiles_);
    for (const Tile& tile : tiles_)
        samples_wanted_ += static_cast<double>(tile.area.size()) * (spp_ - tile.samples);
    const auto [across, down] = tuning.block;
    if (across < 1 || down < 1 || std::int64_t{across} * down > BlockShape::most_threads) {
        throw InputError(fmt::format("a block of {}x{} is not from 1 to {} threads", across, down,
                                     BlockShape::most_threads));
    }
}

int Schedule::samples() const {
    return finished() ? spp_ : std::ranges::min(tiles_, {}, &Tile::samples).samples;
}

double Schedule::progress() const {
    return finished() ? 1 : samples_given_ / samples_wanted_;
}

Launch Schedule::next() {
    const std::uint64_t size = std::min<std::uint64_t>(launch_size_, Launch::most_threads);
    auto& [area, samples] = tiles_.back();
    Launch launch{
        {area.x, area.y + next_row_, area.width, area.height - next_row_}, samples, 1, tuning_.block};
    const std::uint64_t rest_of_pass = launch.thread_count();
    if (size < rest_of_pass) {
        const auto block_rows = static_cast<int>(size / (rest_of_pass / launch.blocks_down()));
        launch.area.height = std::min(launch.area.height, std::max(block_rows, 1) * launch.block.height);
    } else if (is_even()) {
        launch.sample_count =
            std::min({static_cast<int>(size / rest_of_pass), spp_ - samples, Launch::most_samples});
    }
    next_row_ = (next_row_ + launch.area.height) % area.height;
    samples_given_ += static_cast<double>(launch.area.size()) * launch.sample_count;
    if (is_even()) samples += launch.sample_count;
    if (samples == spp_) tiles_.pop_back();
    return launch;
}

void Schedule::report(const Launch& launch, double seconds) {
    if (tuning_.launch_size > 0) return;
    // The next band may cost far more than this one, so growth is gradual. A short last band that was
    // quick says nothing against the present size.
    const auto threads = static_cast<double>(launch.thread_count());
    const double fitting = threads * tuning_.launch_seconds / std::max(seconds, 1e-6);
    const double grown = std::max(std::min(fitting, 4 * threads), static_cast<double>(launch_size_));
    launch_size_ = static_cast<std::uint64_t>(seconds > tuning_.launch_seconds ? fitting : grown);
}

} // namespace raystack
