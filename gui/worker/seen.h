#pragma once

#include "render/sight.h"

namespace raystack::gui {

using raystack::Eye;

struct Seen {
    std::shared_ptr<const Sight> sight;
    SharedScene scene; ///< the one whose nodes it indexes
};

} // namespace raystack::gui
