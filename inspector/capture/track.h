// What one thread did: its events, and the terms that they are told in.
#pragma once

#include <raystack/probe/record.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace raystack {

using Float3 = std::array<float, 3>;

struct Pixel {
    int x = 0;
    int y = 0;

    bool operator==(const Pixel&) const = default;
};

struct Site {
    std::string name; ///< the watched expression, the scope's name or the reason for an end
    std::string file;
    int line = 0;

    bool operator==(const Site&) const = default;
};

struct Event {
    EventKind kind = EventKind::Value;
    ScalarType type = ScalarType::Float; ///< of a Value; a Text's word is a site, whose name is the text
    std::uint8_t count = 0;              ///< a Value's components
    std::uint8_t unset = 0;              ///< a bit for each of them that was never written
    std::uint32_t site = 0;              ///< an index into Capture::sites
    std::array<std::uint32_t, probe::payload_words> words{};

    float number(int word) const { return float_from_bits(words[word]); }
    Float3 triple(int word) const { return {number(word), number(word + 1), number(word + 2)}; }

    bool operator==(const Event&) const = default;
};

using Extent = std::array<std::uint32_t, 3>;

struct LaunchShape {
    Extent grid{1, 1, 1};
    Extent block{1, 1, 1};
    Site site; ///< in a user's program: the kernel's name, or "host" for host code, and the line of RS_LAUNCH

    bool operator==(const LaunchShape&) const = default;
};

/// A thread as the hardware numbered it. Indices are linear, x fastest.
struct ThreadId {
    std::uint32_t launch = 0; ///< an index into Capture::launches
    std::uint32_t block = 0;
    std::uint32_t thread = 0; ///< within the block

    std::uint32_t warp() const { return thread / 32; }
    std::uint32_t lane() const { return thread % 32; }

    auto operator<=>(const ThreadId&) const = default;
};

/// A linear index as (x, y, z).
inline Extent coordinates(std::uint32_t index, const Extent& extent) {
    return {index % extent[0], index / extent[0] % extent[1], index / extent[0] / extent[1]};
}

/// What one thread did for one sample, in order.
struct Track {
    ThreadId thread;
    std::optional<Pixel> pixel;
    std::optional<int> sample;
    std::vector<Event> events;

    bool operator==(const Track&) const = default;
};

} // namespace raystack
