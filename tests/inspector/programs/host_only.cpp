// A program with no CUDA at all, which must also build for Windows.
#define max(a, b) ((a) > (b) ? (a) : (b)) // NOLINT: as windows.h has it
#include <raystack/probe.h>
#undef max

#include <array>

int main() {
    using Rgb = std::array<float, 3>;
    std::array<Rgb, 6> image{};
    raystack::Array<int, 2> visits;
    for (int y = 0; y < 2; ++y) {
        for (int x = 0; x < 3; ++x) {
            RS_PIXEL(x, y);
            visits[y] = x;
            const Rgb color = {static_cast<float>(x), static_cast<float>(y), 0.5F};
            RS_WATCH(visits);
            RS_CONTRIBUTE(color);
            image[3 * y + x] = color;
        }
    }
    raystack::publish_image("ramp", image.data(), 3, 2);
}
