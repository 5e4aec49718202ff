// Version 3 of the .rcapture format: a file of version 1 or 2, with what lets it be read somewhere else.
#pragma once

#include "capture/capture.h"

#include <string_view>

namespace raystack {

/// Whether the capture holds anything that versions 1 and 2 have no place for.
bool needs_sections(const Capture& capture);

/// What follows the file's head. `records` is the capture as a whole file of version 1 or 2.
std::string encode_sections(const Capture& capture, std::string_view records);

// These throw Damage.
std::string_view records_in(std::string_view sections);
std::uint64_t unpacked_size_of_sections(std::string_view sections); ///< without the records
void read_sections(std::string_view sections, Capture& capture);

} // namespace raystack
