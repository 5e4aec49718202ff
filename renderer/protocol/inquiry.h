// Questions about a frame, and their answers.
#pragma once

#include "analysis/findings.h"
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

/// The bytes of a .rcapture.
struct CaptureBytes {
    std::string bytes;
};

/// What was asked could not be done.
struct Refusal {
    std::string cause;
};

} // namespace raystack::protocol
