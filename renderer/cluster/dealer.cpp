#include "cluster/dealer.h"

#include <algorithm>

namespace raystack::cluster {
namespace {

constexpr double first_tile_samples = 4096;
/// Seconds. A tile costs a rank about a millisecond of waiting.
constexpr double shortest_tile = 0.01, longest_tile = 0.25;
/// 64 MB of sums.
constexpr double largest_tile = 1 << 20;

} // namespace

Dealer::Dealer(const Sums& start, int spp, int ranks) : spp_(spp), hands_(ranks) {
    for (const Tile& tile : start.unfinished(spp)) {
        tiles_.push_back(tile);
        left_ += tile.area.size() * (spp - tile.samples);
    }
}

/// The next part of the picture may cost far more than the last, so growth is gradual.
double Dealer::samples_for(const Hand& hand) const {
    if (hand.speed == 0) return first_tile_samples;
    double speed = 0;
    for (const Hand& any : hands_) speed += any.speed;
    const double seconds = std::clamp(static_cast<double>(left_) / speed / 4, shortest_tile, longest_tile);
    return std::min(hand.speed * seconds,
                    std::max(4 * static_cast<double>(hand.samples), first_tile_samples));
}

std::optional<Rect> Dealer::deal(int rank) {
    if (tiles_.empty()) return {};
    Hand& hand = hands_[rank];
    const auto [whole, samples] = tiles_.front();
    tiles_.pop_front();
    const auto pixels = static_cast<int>(std::clamp(samples_for(hand) / (spp_ - samples), 1.0, largest_tile));
    const Rect cut{whole.x, whole.y, std::min(pixels, whole.width),
                   std::clamp(pixels / whole.width, 1, whole.height)};
    for (const Rect rest : {Rect{whole.x, whole.y + cut.height, whole.width, whole.height - cut.height},
                            Rect{whole.x + cut.width, whole.y, whole.width - cut.width, cut.height}}) {
        if (rest.size() > 0) tiles_.push_front({rest, samples});
    }
    hand.samples = cut.size() * (spp_ - samples);
    left_ -= hand.samples;
    out_ += hand.samples;
    return cut;
}

void Dealer::report(int rank, double seconds) {
    Hand& hand = hands_[rank];
    hand.speed = static_cast<double>(hand.samples) / std::max(seconds, 1e-6);
    out_ -= hand.samples;
    done_ += static_cast<double>(hand.samples);
}

} // namespace raystack::cluster
