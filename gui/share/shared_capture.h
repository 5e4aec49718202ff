// The capture on screen, made fit to be passed on.
#pragma once

#include "model/session.h"

namespace raystack::gui {

/// With its sources and the picture, and if asked the scene. There must be a capture.
Encoder capture_encoder(Session& session, bool with_scene);

std::optional<std::uint32_t> seed_of(Session& session);

struct Reproduction {
    QString command; ///< for a POSIX shell; a comment comes first if there is a caveat
    QString caveat;  ///< why it would not give what is on screen
};

/// There must be a capture. Nothing in the command comes from a capture file's content but numbers.
Reproduction reproduction_of(Session& session);

} // namespace raystack::gui
