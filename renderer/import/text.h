// Text as model files hold it.
#pragma once

#include <string>
#include <string_view>

namespace raystack {

/// UTF-8 without a byte-order mark. A mark selects UTF-16, and what is not valid UTF-8 is Windows-1252.
std::string to_utf8(std::string bytes);

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

std::string_view trimmed(std::string_view text);

/// Removes the first line from `text` and returns it trimmed. Any of LF, CR LF and CR ends a line.
std::string_view take_line(std::string_view& text);

/// Removes the first word from `text`, with the space around it, and returns it.
std::string_view take_word(std::string_view& text);

/// Removes the first word from `text` if it is a number, with a decimal point or comma.
bool take_number(std::string_view& text, double& number);
bool take_number(std::string_view& text, float& number);

/// Removes the number that `word` starts with, if there is one. Visual C's "-1.#IND" and its like are NaN.
bool take_leading_number(std::string_view& word, double& number);

/// For a message: in quotes, as UTF-8, and cut short if it is long.
std::string quoted_word(std::string_view word);

std::string percent_decoded(std::string_view uri);

} // namespace raystack
