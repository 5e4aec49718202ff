// Reads the capture that a user's program writes: version 2 of the .rcapture format.
#pragma once

#include "capture/capture.h"

namespace raystack {

/// From the chunks after the file's head. The last may be cut short, as when the program was killed. Throws
/// Damage.
Capture read_journal(std::string_view chunks);

/// What those chunks come to, going by their heads. Throws Damage.
std::uint64_t unpacked_size_of_journal(std::string_view chunks);

/// The whole file, compressed.
std::string encode_journal(const ProgramRun& program);

// For what only the program's parent can know. Each also goes into what is saved.
void add_image(Capture& capture, const PublishedImage& image);
void add_failure(Capture& capture, const std::string& cause);
void add_warning(Capture& capture, const std::string& warning);

} // namespace raystack
