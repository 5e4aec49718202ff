#include "format/nearest_key.h"

#include <algorithm>
#include <locale>
#include <numeric>
#include <utility>

namespace raystack {
namespace {

/// Levenshtein's distance, one row of the table at a time.
std::size_t edits_between(std::string_view a, std::string_view b) {
    const auto lower = [](char letter) { return std::tolower(letter, std::locale::classic()); };
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 0; i < b.size(); ++i) {
            const std::size_t replaced = diagonal + (lower(letter) == lower(b[i]) ? 0 : 1);
            diagonal = std::exchange(row[i + 1], std::min({replaced, row[i] + 1, row[i + 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

std::string_view nearest_key(std::string_view word, const std::vector<KnownKey>& known) {
    constexpr std::size_t longest_compared = 64;
    word = word.substr(0, longest_compared);
    const auto distance = [&](const KnownKey& candidate) {
        const std::size_t from_key = edits_between(word, candidate.key);
        return candidate.label.empty() ? from_key : std::min(from_key, edits_between(word, candidate.label));
    };
    return std::ranges::min(known, {}, distance).key;
}

} // namespace raystack
