// Work that a caller hands over, to be done on the thread that reads or writes a file.
#pragma once

#include "scene/scene.h"

#include <functional>

namespace raystack::gui {

/// Changes a scene that was just read, as the command line's flags do. May throw InputError.
using SceneAdjustment = std::function<void(Scene&)>;

/// Makes the bytes of a file.
using Encoder = std::function<std::string()>;

} // namespace raystack::gui
