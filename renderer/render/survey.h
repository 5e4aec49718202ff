#pragma once

#include "device/device.h"
#include "render/sight.h"

namespace raystack {

/// Traces a Sight in bands of rows. To cancel it, stop calling `step`.
class Survey {
public:
    /// No side of a sight is longer.
    static constexpr int longest_side = 8192;

    /// Each side is the viewpoint's, which must be positive, over `divisor`.
    Survey(Device& device, std::shared_ptr<const ResidentScene> scene, Eye eye, const Viewpoint& viewpoint,
           int divisor = 1);

    /// Traces about that many pixels, and at least a row; by default all that are left. Returns how many.
    std::uint64_t step(std::uint64_t pixels = UINT64_MAX);

    bool finished() const { return next_row_ == sight_.height; }
    Sight take() && { return std::move(sight_); }

private:
    Device& device_;
    std::shared_ptr<const ResidentScene> scene_;
    bool shaded_;
    Sight sight_;
    int next_row_ = 0;
};

} // namespace raystack
