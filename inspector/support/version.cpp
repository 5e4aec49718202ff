#include "support/version.h"

namespace raystack {

const char* version() {
    return RAYSTACK_VERSION;
}

} // namespace raystack
