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
          whole_(test_of(1)), marks_(test.cells_.size()), fringe_(marks_.size()) {}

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

    bool is_significant(const PairedTest& test, const Cells& cells) const {
        const PairedSums sums = sum(cells);
        return !cells.empty() && excess(test(sums, plainest_channel(test, sums))) > 1;
    }

    float least_bias(const PairedTest& test, const PairedSums& sums) const {
        double least = INFINITY;
        for (int channel = 0; channel < 3; ++channel) {
            if (const PairedMeans means = test(sums, channel); means.reference > 0)
                least = std::min(least, std::max(means.below, means.above) / means.reference + allowance_);
        }
        return static_cast<float>(least);
    }

    /// What borders on tiles that failed may hold the rest of their object. If it alone fails this tile, it
    /// alone is marked.
    void judge_tile(const PairedTest& test, int level, Cells tile) {
        if (!is_significant(test, tile)) return;
        Cells core = tile;
        std::erase_if(core, [&](int cell) { return fringe_[cell]; });
        if (!is_significant(test, core)) std::erase_if(tile, [&](int cell) { return !fringe_[cell]; });
        const PairedSums sums = sum(tile);
        const PairedMeans means = test(sums, plainest_channel(test, sums));
        for (const int cell : tile)
            marks_[cell] = {level, static_cast<float>(means.gap / std::abs(means.reference))};
    }

    /// The cells around one, that many away.
    Cells around(int cell, int reach) const {
        Cells cells;
        for (int turn = 0; turn < 9; ++turn) {
            const int x = cell % test_.across_ + (turn % 3 - 1) * reach;
            const int y = cell / test_.across_ + (turn / 3 - 1) * reach;
            if (x >= 0 && y >= 0 && x < test_.across_ && y < test_.down_)
                cells.push_back(y * test_.across_ + x);
        }
        return cells;
    }

    void widen_fringe(int level) {
        const std::vector<bool> before = fringe_;
        for (int cell = 0; cell < std::ssize(marks_); ++cell) {
            if (!marks_[cell] || marks_[cell]->level != level || before[cell]) continue;
            for (const int other : around(cell, 1 << level)) fringe_[other] = true;
        }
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
            std::erase_if(tile, [&](int cell) { return marks_[cell].has_value(); });
            judge_tile(test, level, std::move(tile));
        }
        widen_fringe(level);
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
            for (const int cell : around(cells[next], 1)) {
                if (!marks_[cell] || !belongs_with(seed, *marks_[cell])) continue;
                marks_[cell].reset();
                cells.push_back(cell);
            }
        }
        return cells;
    }

    /// Keeps the half with more evidence of a gap of that sign, again and again. One cell's own is mostly
    /// noise. The gap's size counts too, or a quiet cell on an object's outline could win.
    int plainest_cell(Cells cells, int channel, double sign) const {
        const auto evidence = [&](const Cells& half) {
            const PairedMeans means = whole_(sum(half), channel);
            if (means.gap == 0) return 0.0;
            const double size = std::abs(means.gap) / (std::abs(means.reference) + std::abs(means.gap));
            return std::copysign(excess(means) * size, means.gap * sign);
        };
        for (bool by_column = true; cells.size() > 1; by_column = !by_column) {
            std::ranges::sort(
                cells, {}, [&](int cell) { return std::pair(by_column ? cell % test_.across_ : 0, cell); });
            const auto middle = cells.begin() + std::ssize(cells) / 2;
            cells =
                std::ranges::max({Cells(cells.begin(), middle), Cells(middle, cells.end())}, {}, evidence);
        }
        return cells.front();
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
        const PixelArea plainest = area_of(plainest_cell(cells, region.channel, means.gap));
        region.pixel = {plainest.x + plainest.width / 2, plainest.y + plainest.height / 2};
        return region;
    }

    /// A scrap of a large tile, cut off by smaller ones, is listed only if it stands by itself.
    void gather_regions() {
        for (int level = 0; level < levels_; ++level) {
            for (int cell = 0; cell < std::ssize(marks_); ++cell) {
                if (!marks_[cell] || marks_[cell]->level != level) continue;
                const Cells cells = flood_from(cell);
                if (!test_.not_finite_[cell] && report_.biased() && !is_significant(whole_, cells)) continue;
                BiasedRegion& region = report_.regions.emplace_back(region_of(cells));
                region.finite = !test_.not_finite_[cell];
                region.pixel = test_.not_finite_[cell].value_or(region.pixel);
            }
        }
        std::ranges::sort(report_.regions, std::greater(), [](const BiasedRegion& region) {
            return std::tuple(!region.finite, region.sigmas, region.pixels, -region.pixel.y, -region.pixel.x);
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
    std::vector<bool> fringe_; ///< beside a tile that failed
    BiasReport report_;
};

BiasReport BiasTest::report(double tolerance) const {
    return Judgement(*this, tolerance).run();
}

} // namespace raystack
