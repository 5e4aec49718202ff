#include "scene/limits.h"

#include "support/error.h"

#include <fmt/core.h>

namespace raystack::limits {

void require(std::uint64_t count, std::uint64_t limit, std::string_view what) {
    if (count > limit) throw InputError(fmt::format("{} {} are past the limit of {}", count, what, limit));
}

} // namespace raystack::limits
