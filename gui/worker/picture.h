#pragma once

#include "image/tone_map.h"
#include "protocol/messages.h"
#include "scene/scene.h"

#include <QImage>

namespace raystack::gui {

/// How linear values become colours on the screen.
struct Look {
    float exposure = 0;     ///< stops
    bool automatic = false; ///< the exposure was metered from the frame
    ToneMap tone_map = ToneMap::None;
};

/// A frame, ready to be shown. Copies share their pixels.
struct Picture {
    protocol::Frame frame;
    Look look;
    QImage shown;
    QSize size; ///< of the full image; a preview's `shown` is smaller, and is stretched to this
};

/// Few samples meter badly, so until a render ends an automatic exposure stays near that of `before`.
Picture develop(const protocol::Frame& frame, const Settings& settings, const Look& before = {});

} // namespace raystack::gui
