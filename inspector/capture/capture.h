// A capture: the events of some threads, with the source lines they came from. It is a plain value, and
// knows no renderer. Ray trees and findings are derived from it (see analysis/).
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
    std::uint16_t count = 0;             ///< a Value's components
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

struct Capture {
    std::string version;     ///< of the RayStack that recorded it
    std::string device;      ///< "cpu" or "cuda"
    std::string device_name; ///< the card, or the number of threads
    std::string integrator;
    std::optional<Pixel> pixel;
    std::optional<Float3> value;  ///< the mean of all the pixel's samples, as replayed
    std::optional<bool> verified; ///< whether that has the same bits as the unarmed render
    std::uint64_t dropped = 0;    ///< records that did not fit
    std::vector<LaunchShape> launches;
    std::vector<Site> sites;
    std::vector<Track> tracks; ///< by sample

    bool operator==(const Capture&) const = default;
};

} // namespace raystack
