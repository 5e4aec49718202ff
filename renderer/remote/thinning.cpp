#include "remote/thinning.h"

#include "render/pace.h"

#include <bit>

namespace raystack::remote {
namespace {

float round_off(float value) {
    constexpr U32 dropped = (1U << 18) - 1;
    const auto near = std::bit_cast<float>((std::bit_cast<U32>(value) + dropped / 2 + 1) & ~dropped);
    return is_finite(value) && is_finite(near) ? near : value;
}

/// Where a pixel of a coarse image starts among those of a fine one.
int start_of(int pixel, int coarse, int fine) {
    return static_cast<int>(std::int64_t{pixel} * fine / coarse);
}

Image means_of(const Image& fine, int divisor) {
    Image coarse{divided(fine.width, divisor), divided(fine.height, divisor)};
    for (int y = 0; y < coarse.height; ++y) {
        const int top = start_of(y, coarse.height, fine.height),
                  bottom = start_of(y + 1, coarse.height, fine.height);
        for (int x = 0; x < coarse.width; ++x) {
            const int left = start_of(x, coarse.width, fine.width),
                      right = start_of(x + 1, coarse.width, fine.width);
            Color sum{};
            for (int row = top; row < bottom; ++row)
                for (int column = left; column < right; ++column) sum += fine.at(column, row);
            coarse.pixels.push_back(sum / static_cast<float>((bottom - top) * (right - left)));
        }
    }
    return coarse;
}

} // namespace

Color rounded(Color colour) {
    return {round_off(colour.x), round_off(colour.y), round_off(colour.z)};
}

protocol::Frame thinned(protocol::Frame frame, int divisor) {
    Image image = divisor > 1 ? means_of(*frame.image, divisor) : *frame.image;
    for (Color& pixel : image.pixels) pixel = rounded(pixel);
    frame.image = std::make_shared<const Image>(std::move(image));
    frame.rounded = true;
    frame.finished = false;
    if (divisor == 1) return frame;
    frame.preview = true;
    frame.samples = 0;
    frame.flagged = 0;
    return frame;
}

protocol::Sighted thinned(protocol::Sighted sighted, int divisor) {
    if (divisor == 1) return sighted;
    const Sight& fine = *sighted.sight;
    Sight coarse{fine.viewpoint, divided(fine.width, divisor), divided(fine.height, divisor)};
    for (int y = 0; y < coarse.height; ++y) {
        for (int x = 0; x < coarse.width; ++x) {
            const std::size_t middle =
                static_cast<std::size_t>(start_of(2 * y + 1, 2 * coarse.height, fine.height)) * fine.width +
                start_of(2 * x + 1, 2 * coarse.width, fine.width);
            coarse.node.push_back(fine.node[middle]);
            if (fine.clay.empty()) continue;
            coarse.clay.push_back(fine.clay[middle]);
            coarse.distance.push_back(fine.distance[middle]);
        }
    }
    sighted.sight = std::make_shared<const Sight>(std::move(coarse));
    return sighted;
}

} // namespace raystack::remote
