// A model on its way between two copies of one process.
#pragma once

#include "import/model.h"
#include "support/error.h"

#include <cstdio>
#include <variant>

namespace raystack {

using Reading = std::variant<Model, InputError>;

void send_reading(Reading reading, std::FILE* out);

/// Nothing if the stream ends early.
std::optional<Reading> receive_reading(std::FILE* in);

} // namespace raystack
