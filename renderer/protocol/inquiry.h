// Questions about a frame, and their answers.
#pragma once

#include "analysis/findings.h"
#include "find/bias.h"
#include "find/changes.h"
#include "find/layer.h"
#include "find/near_miss.h"
#include "find/outliers.h"
#include "scene/scene.h"

#include <variant>

namespace raystack::protocol {

struct AskWarp {
    Pixel pixel;
    int sample = 0;
};

struct AskMiss {
    MissedRay ray;
    Id node;
};

struct AskScan {};
struct AskOutliers {};

struct AskLayer {
    LayerSpec spec;
};

/// Side B of a comparison, whose side A is the scene as it is rendered.
struct OtherBuild {
    Arithmetic arithmetic = Arithmetic::Strict;
    bool debug = false;
    std::string device; ///< "cpu" or "cuda" beside the worker, or "local" for the editor's own CPU
};

struct AskChanges {
    OtherBuild other;
    int samples = 0;
    std::uint64_t causes = 0; ///< how many of the most changed pixels are explained
};

struct AskCause {
    OtherBuild other;
    int samples = 0;
    Pixel pixel;
};

struct AskBias {
    int samples = 0;
};

/// What a comparison is doing, until it has something to show.
struct Working {
    std::string stage;
};

/// With each side's .rcapture, which has the detail of the samples around the cause's.
struct ComparedPixel {
    Cause cause;
    std::string a, b;
};

/// The bytes of a .rcapture.
struct CaptureBytes {
    std::string bytes;
};

/// What was asked could not be done.
struct Refusal {
    std::string cause;
};

} // namespace raystack::protocol
