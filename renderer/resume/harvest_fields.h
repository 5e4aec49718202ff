// The fields of work so far, listed as in protocol/fields.h.
#pragma once

#include "protocol/packer.h"
#include "resume/work.h"

namespace raystack::protocol {

template <>
inline constexpr bool is_plain<Rect> = true;

void fields(Is<Sums> auto& value, auto&& all) {
    auto& [window, pixels] = value;
    all(window, pixels);
}

void fields(Is<Harvest> auto& value, auto&& all) {
    auto& [sums, findings] = value;
    all(sums, findings);
}

} // namespace raystack::protocol
