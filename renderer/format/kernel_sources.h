// RayStack's own kernel code, as text. It is in the programs, so that an installed copy can show it, and so
// that a user's kernel is always compiled against the headers that the renderer was.
#pragma once

#include "capture/capture.h"

#include <span>

namespace raystack {

struct OwnSource {
    std::string_view file; ///< from the root of the repository
    std::string_view text;
};

std::span<const OwnSource> own_sources();

/// There must be one of that name.
const OwnSource& own_source(std::string_view file);

/// Adds the text of those that the capture's sites name.
Capture with_kernel_sources(Capture capture);

} // namespace raystack
