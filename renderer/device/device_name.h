#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace raystack {

/// N for "cuda:N", 0 for "cuda", and nothing for any other name.
inline std::optional<int> card_named(std::string_view name) {
    if (name == "cuda") return 0;
    constexpr std::string_view lead = "cuda:";
    if (!name.starts_with(lead)) return {};
    int card = 0;
    const char* const last = std::to_address(name.end());
    const auto [end, error] = std::from_chars(std::to_address(name.begin() + lead.size()), last, card);
    return error == std::errc() && end == last && card >= 0 ? std::optional(card) : std::nullopt;
}

} // namespace raystack
