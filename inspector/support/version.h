#pragma once

namespace raystack {

/// RayStack's own version: "0.1.0".
const char* version();

} // namespace raystack
