// The parsers that are fuzzed. `./run fuzz` gives them libFuzzer's inputs, and the tests give them the seeds.
//
// An input's first byte may name a layer, whose checksum or compression is then put on for it.
#pragma once

#include "capture/capture.h"

#include <filesystem>
#include <stdexcept>

namespace raystack::fuzz {

using Seeds = std::vector<std::string>;

struct Target {
    std::string_view name;
    /// Whether the input was accepted. Anything that it throws is a fault.
    bool (*run)(std::string_view input);
    /// Inputs that are accepted, made from the checkout's fixtures and scenes.
    Seeds (*seeds)(const std::filesystem::path& checkout);
};

extern const Target scene_target, capture_target, screenshot_target, protocol_target, condition_target;
inline constexpr std::array targets{&scene_target, &capture_target, &screenshot_target, &protocol_target,
                                    &condition_target};

inline void insist(bool holds, const char* what) {
    if (!holds) throw std::logic_error(what);
}

/// Removes and returns what comes before the first `separator`, which goes too.
inline std::string_view take_until(std::string_view& input, char separator) {
    const std::string_view head = input.substr(0, input.find(separator));
    input.remove_prefix(std::min(head.size() + 1, input.size()));
    return head;
}

/// Runs one of the groups of analyses and reports that the programs run on a capture.
void analyse(const Capture& capture, unsigned group);
constexpr unsigned analysis_groups = 6;

/// A program's journal, unpacked, with every kind of chunk.
std::string small_journal();

} // namespace raystack::fuzz
