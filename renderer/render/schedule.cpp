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
    : region_(region_of(settings)), spp_(settings.spp), tuning_(tuning),
      launch_size_(tuning.launch_size > 0 ? tuning.launch_size : first_launch_size) {
    const auto [across, down] = tuning.block;
    if (across < 1 || down < 1 || std::int64_t{across} * down > BlockShape::most_threads) {
        throw InputError(fmt::format("a block of {}x{} is not from 1 to {} threads", across, down,
                                     BlockShape::most_threads));
    }
}

double Schedule::progress() const {
    return (samples_ + static_cast<double>(next_row_) / region_.height) / spp_;
}

Launch Schedule::next() {
    const std::uint64_t size = std::min<std::uint64_t>(launch_size_, Launch::most_threads);
    Launch launch{{region_.x, region_.y + next_row_, region_.width, region_.height - next_row_},
                  samples_,
                  1,
                  tuning_.block};
    const std::uint64_t rest_of_pass = launch.thread_count();
    if (size < rest_of_pass) {
        const auto block_rows = static_cast<int>(size / (rest_of_pass / launch.blocks_down()));
        launch.area.height = std::min(launch.area.height, std::max(block_rows, 1) * launch.block.height);
    } else if (is_even()) {
        launch.sample_count =
            std::min({static_cast<int>(size / rest_of_pass), spp_ - samples_, Launch::most_samples});
    }
    next_row_ = (next_row_ + launch.area.height) % region_.height;
    if (is_even()) samples_ += launch.sample_count;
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
