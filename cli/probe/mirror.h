// Which of the files of `raystack probe --remote` go to the server, which come back, and what they are called
// there.
#pragma once

#include "shell/arguments.h"

#include <set>

namespace raystack::cli {

/// Absolute paths: the sources and what they include, the words that name a file here, and --send. Throws
/// InputError if that is more than can be meant.
std::set<std::filesystem::path> files_to_send(const Arguments& arguments);

/// Absolute paths.
std::vector<std::string> files_to_fetch(Arguments arguments);

/// On the server: the same arguments for the copy that --mirror names, which holds the working folder.
Arguments in_mirror(Arguments arguments);

} // namespace raystack::cli
