#include "report/shell_words.h"

#include <algorithm>
#include <cctype>

namespace raystack {

std::string shell_word(const std::string& word) {
    const auto plain = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
               std::string_view("_,:./-+=").find(letter) != std::string_view::npos;
    };
    if (!word.empty() && !word.starts_with('=') && std::ranges::all_of(word, plain)) return word;
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
    return quoted + "'";
}

std::string shell_line(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
    return line;
}

} // namespace raystack
