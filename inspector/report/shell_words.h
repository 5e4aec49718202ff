#pragma once

#include <string>
#include <vector>

namespace raystack {

/// As a POSIX shell must be given it to read back the same word.
std::string shell_word(const std::string& word);
std::string shell_line(const std::vector<std::string>& words);

} // namespace raystack
