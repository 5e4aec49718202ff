#include "find/bias.h"

#include <algorithm>
#include <cmath>

namespace raystack {

Float3 BiasedRegion::ratio() const {
    Float3 ratios{};
    for (int i = 0; i < 3; ++i) ratios[i] = mean[i] == reference[i] ? 1 : mean[i] / reference[i];
    return ratios;
}

BiasTest::BiasTest(int width, int height, PixelArea area) : width_(width), height_(height), area_(area) {
    constexpr int most_cells = 1 << 15;
    for (;; side_ *= 2) {
        across_ = (area.width + side_ - 1) / side_;
        down_ = (area.height + side_ - 1) / side_;
        if (across_ * down_ <= most_cells) break;
    }
    cells_.resize(static_cast<std::size_t>(across_) * down_);
    not_finite_.resize(cells_.size());
}

void BiasTest::add(std::span<const Float3> subject, std::span<const Float3> reference) {
    for (int y = 0; y < area_.height; ++y) {
        for (int x = 0; x < area_.width; ++x) {
            const std::size_t index = static_cast<std::size_t>(area_.y + y) * width_ + area_.x + x;
            const int cell = y / side_ * across_ + x / side_;
            PairedSums& sums = cells_[cell];
            if (batches_ == 0) ++sums.pixels;
            if (!std::ranges::all_of(subject[index], is_finite) ||
                !std::ranges::all_of(reference[index], is_finite)) {
                if (!not_finite_[cell]) not_finite_[cell] = {area_.x + x, area_.y + y};
                continue;
            }
            for (int i = 0; i < 3; ++i) {
                const double gap = double{subject[index][i]} - reference[index][i];
                sums.reference[i] += reference[index][i];
                sums.gaps.at(batches_)[i] += gap;
                spikes_.up[i] = std::max(spikes_.up[i], gap);
                spikes_.down[i] = std::max(spikes_.down[i], -gap);
            }
        }
    }
    ++batches_;
}

} // namespace raystack
