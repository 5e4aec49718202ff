// Which pixels differ between two builds or devices, by how much, and why.
#pragma once

#include "find/cause.h"
#include "find/layer.h"

#include <span>

namespace raystack {

/// A change of more than this share of a pixel is counted as more than rounding.
constexpr float rounding_share = 1e-4F;

/// Pixels whose causes are the same thing on the same line.
struct CauseGroup {
    Cause worst;
    std::vector<Pixel> pixels; ///< the most changed first
};

struct Changes {
    int samples = 0;
    std::uint64_t pixels = 0;
    std::uint64_t changed = 0;
    std::uint64_t beyond_rounding = 0; ///< of those
    Layer map;                         ///< `relative_change`, where there is one
    std::vector<CauseGroup> causes;    ///< branches and jumps before rounding, and then the commonest first

    /// How many pixels the causes cover.
    std::uint64_t explained() const;
    /// The most changed pixels must come first.
    void add(const Cause& cause);
};

/// Of two whole frames. A pixel whose change is at most `tolerance` has not changed.
Changes changes_between(std::span<const Float3> a, std::span<const Float3> b, int width, int height,
                        double tolerance = 0);

/// At most that many, by falling change.
std::vector<Pixel> most_changed(const Layer& map, std::size_t count);

} // namespace raystack
