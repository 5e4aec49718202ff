// The chunks of a journal that hold a program's own data.
#pragma once

#include "capture/program_run.h"

#include <string_view>

namespace raystack {

/// Both throw Damage.
PublishedImage read_image(std::string_view chunk);
TrackedOutput read_output(std::string_view chunk);

} // namespace raystack
