// One integrator in two builds, or on two devices.
#pragma once

#include "find/changes.h"
#include "render/render.h"

namespace raystack {

/// The two sides of a comparison differ in nothing but the device and how the integrator is built.
struct Side {
    Device* device = nullptr;
    std::shared_ptr<const ResidentScene> scene;
};

/// "path (fused, optimised) on cpu".
std::string name_of(const Side& side);

/// The image's pixels, as the inspector takes them.
std::vector<Float3> triples_of(const Image& image);

/// Replays the pixel on both sides: every sample for its result, and then one in detail. That is `sample`,
/// or else the one that moved most.
Cause cause_at(const Side& a, const Side& b, Pixel pixel, std::optional<int> sample = {});

/// Renders both sides, and then finds the causes of the most changed pixels. To cancel it, stop calling
/// `step`.
class BuildComparison {
public:
    static constexpr std::size_t usual_causes = 100;

    BuildComparison(const Side& a, const Side& b, std::size_t causes = usual_causes, double tolerance = 0,
                    const Tuning& tuning = {});

    /// One launch, or one pixel's cause. It must not be finished.
    void step();

    bool rendering() const { return !changes_; }
    bool finished() const { return changes_ && explained_ == queue_.size(); }
    /// From 0 to 1, of the rendering and then again of the causes.
    double progress() const;

    /// With the causes so far. Neither is there while it is rendering.
    const Changes& changes() const { return *changes_; }
    const Image& picture() const { return picture_; }

private:
    void compare_films();

    Side a_, b_;
    std::size_t causes_;
    double tolerance_;
    Render render_a_, render_b_;
    Image picture_, other_picture_;
    std::optional<Changes> changes_;
    std::vector<Pixel> queue_;
    std::size_t explained_ = 0;
};

} // namespace raystack
