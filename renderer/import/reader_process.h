// Assimp and Draco follow whatever a file claims, so they run where they can harm nothing.
#pragma once

#include "import/model.h"

#include <cstdint>
#include <functional>

namespace raystack {

struct Allowance {
    std::uint64_t bytes = 0;   ///< beyond what the process has already
    std::uint64_t seconds = 0; ///< of processor time

    static Allowance for_file(std::uint64_t size);
};

/// Runs `read` in a forked copy of this process, where it must use no other thread. Throws InputError if
/// it throws, crashes or goes past its allowance.
Model read_apart(const std::function<Model()>& read, Allowance allowance);

} // namespace raystack
