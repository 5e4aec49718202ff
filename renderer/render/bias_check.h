#pragma once

#include "find/bias.h"
#include "render/render.h"

namespace raystack {

/// The scene as the built-in path tracer renders it without bias: strict, unclamped and not regularised.
Scene with_reference_tracer(Scene scene);

/// Renders a scene with its own integrator and with that one, in batches that each have a seed of their own.
/// The scene's samples are shared out among them, rounded up. To cancel it, stop calling `step`.
class BiasCheck {
public:
    BiasCheck(Device& device, const Scene& scene, const Tuning& tuning = {});

    /// Runs one launch. It must not be finished.
    void step();

    bool finished() const { return test_.batches() == bias_batches; }
    /// From 0 to 1.
    double progress() const;

    bool can_report() const { return test_.batches() >= 2; }
    /// Of the batches so far.
    BiasReport report(double tolerance = 0) const;
    /// The reference's mean over those.
    const Image& picture() const { return picture_; }

private:
    void start_batch();
    void finish_batch();

    Device& device_;
    Scene subject_, reference_;
    std::uint32_t first_seed_;
    Tuning tuning_;
    BiasTest test_;
    std::unique_ptr<Render> own_, other_;
    Image picture_;
};

} // namespace raystack
