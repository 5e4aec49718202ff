// From a BiasTest's sums to its report.
#include "find/bias.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace raystack {

class BiasTest::Judgement {
public:
    Judgement(const BiasTest& test, double tolerance)
        : test_(test), allowance_(std::max(tolerance, bias_allowance)),
          levels_(static_cast<int>(std::bit_width(std::max(test.across_, test.down_) - 1U)) + 1),
          whole_(test_of(1)), marks_(test.cells_.size()) {}

    BiasReport run() && {
        report_.batches = test_.batches_;
        report_.map = Layer::blank(test_.width_, test_.height_);
        for (std::size_t cell = 0; cell < marks_.size(); ++cell)
            if (test_.not_finite_[cell]) marks_[cell] = {0, NAN};
        for (int level = 0; level < levels_; ++level) test_tiles(level);
        paint_map();
        gather_regions();
        measure_frame();
        return std::move(report_);
    }

private:
    using Cells = std::vector<int>;

    /// Of a cell whose tile failed.
    struct Mark {
        int level = 0;
        float bias = 0;
    };

    /// Each size of tile has an equal share of the risk, which its tiles and their channels divide.
    PairedTest test_of(std::size_t tiles) const {
        return {test_.batches_, test_.spikes_, bias_risk / levels_ / static_cast<double>(3 * tiles)};
    }

    PairedSums sum(const Cells& cells) const {
        PairedSums sums;
        for (const int cell : cells) sums += test_.cells_[cell];
        return sums;
    }

    PixelArea area_of(int cell) const {
        const int x = cell % test_.across_ * test_.side_;
        const int y = cell / test_.across_ * test_.side_;
        const PixelArea& all = test_.area_;
        return {all.x + x, all.y + y, std::min(test_.side_, all.width - x),
                std::min(test_.side_, all.height - y)};
    }

    /// Over 1 if the gap is significant.
    double excess(const PairedMeans& means) const {
        if (means.gap == 0) return 0;
        return std::abs(means.gap) /
               ((means.gap > 0 ? means.above : means.below) + allowance_ * std::abs(means.reference));
    }

    int plainest_channel(const PairedTest& test, const PairedSums& sums) const {
        return std::ranges::max({0, 1, 2}, {}, [&](int channel) { return excess(test(sums, channel)); });
    }

    float least_bias(const PairedTest& test, const PairedSums& sums) const {
        double least = INFINITY;
        for (int channel = 0; channel < 3; ++channel) {
            if (const PairedMeans means = test(sums, channel); means.reference > 0)
                least = std::min(least, std::max(means.below, means.above) / means.reference + allowance_);
        }
        return static_cast<float>(least);
    }

    void test_tiles(int level) {
        const int across = ((test_.across_ - 1) >> level) + 1;
        std::vector<Cells> tiles(static_cast<std::size_t>(across) * (((test_.down_ - 1) >> level) + 1));
        for (int cell = 0; cell < std::ssize(marks_); ++cell)
            tiles[(cell / test_.across_ >> level) * across + (cell % test_.across_ >> level)].push_back(cell);

        const PairedTest test = test_of(tiles.size());
        std::vector<float> limits;
        for (Cells& tile : tiles) {
            if (const float limit = least_bias(test, sum(tile)); is_finite(limit)) limits.push_back(limit);
            if (std::erase_if(tile, [&](int cell) { return marks_[cell].has_value(); }); tile.empty())
                continue;
            const PairedSums sums = sum(tile);
            const PairedMeans means = test(sums, plainest_channel(test, sums));
            if (excess(means) <= 1) continue;
            for (const int cell : tile)
                marks_[cell] = {level, static_cast<float>(means.gap / std::abs(means.reference))};
        }
        if (limits.empty() || tiles.size() == 1) return;
        std::ranges::sort(limits);
        report_.tiles.push_back({test_.side_ << level, limits[limits.size() / 2]});
    }

    void paint_map() {
        for (int cell = 0; cell < std::ssize(marks_); ++cell) {
            const auto [left, top, width, height] = area_of(cell);
            for (int index = 0; marks_[cell] && index < width * height; ++index)
                report_.map.set({left + index % width, top + index / width}, Float3{marks_[cell]->bias});
        }
    }

    /// A large tile with a faint bias is kept apart from a strong one in it, whose outline it would hide.
    static bool belongs_with(const Mark& seed, const Mark& other) {
        if (is_nan(seed.bias) || is_nan(other.bias)) return is_nan(seed.bias) && is_nan(other.bias);
        return (seed.bias > 0) == (other.bias > 0) &&
               (other.level <= seed.level + 1 || 4 * std::abs(other.bias) >= std::abs(seed.bias));
    }

    /// Takes the marks away.
    Cells flood_from(int start) {
        const Mark seed = *std::exchange(marks_[start], {});
        Cells cells{start};
        for (std::size_t next = 0; next < cells.size(); ++next) {
            for (int around = 0; around < 9; ++around) {
                const int x = cells[next] % test_.across_ + around % 3 - 1;
                const int y = cells[next] / test_.across_ + around / 3 - 1;
                if (x < 0 || y < 0 || x >= test_.across_ || y >= test_.down_) continue;
                std::optional<Mark>& mark = marks_[y * test_.across_ + x];
                if (!mark || !belongs_with(seed, *mark)) continue;
                mark.reset();
                cells.push_back(y * test_.across_ + x);
            }
        }
        return cells;
    }

    BiasedRegion region_of(const Cells& cells) const {
        const PairedSums sums = sum(cells);
        BiasedRegion region{.pixels = sums.pixels, .channel = plainest_channel(whole_, sums)};
        for (int channel = 0; channel < 3; ++channel) {
            const PairedMeans means = whole_(sums, channel);
            region.reference[channel] = static_cast<float>(means.reference);
            region.mean[channel] = static_cast<float>(means.reference + means.gap);
        }
        const PairedMeans means = whole_(sums, region.channel);
        region.sigmas = means.gap == 0 ? 0 : static_cast<float>(std::abs(means.gap) / means.error);

        int left = test_.width_, top = test_.height_, right = 0, bottom = 0;
        for (const int cell : cells) {
            const auto [x, y, width, height] = area_of(cell);
            left = std::min(left, x);
            top = std::min(top, y);
            right = std::max(right, x + width);
            bottom = std::max(bottom, y + height);
        }
        region.bounds = {left, top, right - left, bottom - top};
        const PixelArea plainest = area_of(std::ranges::max(cells, {}, [&](int cell) {
            const PairedMeans own = whole_(test_.cells_[cell], region.channel);
            return std::copysign(excess(own), own.gap * means.gap);
        }));
        region.pixel = {plainest.x + plainest.width / 2, plainest.y + plainest.height / 2};
        return region;
    }

    bool is_significant(const PairedSums& sums) const {
        return excess(whole_(sums, plainest_channel(whole_, sums))) > 1;
    }

    /// A scrap of a large tile, cut off by smaller ones, is listed only if it stands by itself.
    void gather_regions() {
        for (int level = 0; level < levels_; ++level) {
            for (int cell = 0; cell < std::ssize(marks_); ++cell) {
                if (!marks_[cell] || marks_[cell]->level != level) continue;
                const Cells cells = flood_from(cell);
                if (!test_.not_finite_[cell] && report_.biased() && !is_significant(sum(cells))) continue;
                BiasedRegion& region = report_.regions.emplace_back(region_of(cells));
                region.finite = !test_.not_finite_[cell];
                region.pixel = test_.not_finite_[cell].value_or(region.pixel);
            }
        }
        std::ranges::stable_sort(report_.regions, std::greater(), [](const BiasedRegion& region) {
            return std::tuple(!region.finite, region.sigmas, region.pixels);
        });
    }

    void measure_frame() {
        Cells all(marks_.size());
        std::iota(all.begin(), all.end(), 0);
        const PairedSums sums = sum(all);
        report_.frame = region_of(all);
        report_.least_bias = least_bias(whole_, sums);
        report_.low = report_.high = report_.frame.ratio();
        for (int channel = 0; channel < 3; ++channel) {
            const PairedMeans means = whole_(sums, channel);
            if (means.reference <= 0) continue;
            report_.low[channel] -= static_cast<float>(means.above / means.reference);
            report_.high[channel] += static_cast<float>(means.below / means.reference);
        }
    }

    const BiasTest& test_;
    double allowance_;
    int levels_;
    PairedTest whole_;
    std::vector<std::optional<Mark>> marks_;
    BiasReport report_;
};

BiasReport BiasTest::report(double tolerance) const {
    return Judgement(*this, tolerance).run();
}

} // namespace raystack
