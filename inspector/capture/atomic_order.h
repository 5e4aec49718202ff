#pragma once

#include "capture/program_run.h"

namespace raystack {

/// A thread logs an atomic after making it, so the log's order is not the memory's. This puts each run of
/// atomics in an order in which every one finds what the last left, where there is one.
void order_atomics(std::vector<Access>& accesses);

} // namespace raystack
