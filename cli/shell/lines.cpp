#include "shell/lines.h"

#include "report/text_report.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack::cli {
namespace {

/// Steps back to the start of a UTF-8 character.
std::size_t character_at(std::string_view text, std::size_t index) {
    for (int step = 0; step < 3 && index > 0 && (text[index] & 0xc0) == 0x80; ++step) --index;
    return index;
}

std::string_view take_line(std::string_view& text) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    return line;
}

} // namespace

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) lines.push_back(take_line(text));
    return lines;
}

std::string abridged(std::string_view text, std::size_t limit) {
    if (text.size() <= limit) return std::string(text);
    const std::size_t head = character_at(text, limit / 2);
    const std::size_t tail = character_at(text, text.size() - limit / 2);
    return fmt::format("{}[... {} ...]{}", text.substr(0, head), counted(tail - head, "byte"),
                       text.substr(tail));
}

std::string excerpt_of(std::string_view text, std::size_t most, std::string_view margin) {
    const std::size_t count = std::ranges::count(text, '\n') + (text.ends_with('\n') ? 0 : 1);
    std::string shown;
    for (std::size_t index = 0; !text.empty(); ++index) {
        std::string_view line = take_line(text);
        if (count > most + 1 && index >= most / 2 && index < count - most / 2) {
            if (index == most / 2) shown += fmt::format("{}... {} more lines\n", margin, count - most);
            continue;
        }
        line.remove_prefix(line.rfind('\r') + 1); // a progress line, as it last stood
        std::string kept = abridged(line, 200);
        std::ranges::replace(kept, '\t', ' ');
        shown += fmt::format("{}{}\n", margin, printable(kept));
    }
    return shown;
}

} // namespace raystack::cli
