// Cuts another program's output down to what is worth showing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace raystack::cli {

/// Without their ends, "\n" or "\r\n".
std::vector<std::string_view> lines_of(std::string_view text);

/// If it is longer than `limit` bytes: its start and its end, and how much lies between.
std::string abridged(std::string_view text, std::size_t limit);

/// The first and last lines, `most` in all, printable and behind a margin.
std::string excerpt_of(std::string_view text, std::size_t most, std::string_view margin);

} // namespace raystack::cli
