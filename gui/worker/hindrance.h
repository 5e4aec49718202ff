#pragma once

#include "worker/failure.h"

namespace raystack::gui {

/// Why there is no worker, when neither the scene nor its kernel is at fault.
struct Hindrance {
    enum class Kind {
        OutOfMemory,
        LinkDown, ///< the editor keeps trying
        NoLogin   ///< the editor waits to be told
    };

    Kind kind = Kind::NoLogin;
    Failure failure;
};

} // namespace raystack::gui
