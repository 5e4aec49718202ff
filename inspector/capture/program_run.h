// What a capture of a user's own program holds besides the chosen threads' events.
#pragma once

#include "capture/track.h"

namespace raystack {

/// From `publish_image`: linear, with its scale and flip applied, row by row from the top left.
struct PublishedImage {
    std::string name;
    Site site;
    int width = 0;
    int height = 0;
    std::vector<Float3> pixels;
    bool bottom_first = false; ///< in the program's memory

    bool operator==(const PublishedImage&) const = default;
};

/// What to draw the rays against.
struct Backdrop {
    std::vector<std::array<float, 4>> spheres; ///< centre, radius
    std::vector<std::array<Float3, 3>> triangles;
    std::vector<std::string> models; ///< paths, as the program gave them

    bool operator==(const Backdrop&) const = default;
};

/// A `Tracked` array as the last launch that took it left it.
struct TrackedOutput {
    std::string name;
    ScalarType type = ScalarType::Float; ///< Word for the words of a struct
    std::uint32_t components = 1;        ///< in an element
    std::vector<std::uint64_t> bits;     ///< of each component

    bool operator==(const TrackedOutput&) const = default;
};

struct Access {
    ThreadId thread;
    Event event; ///< of kind Access

    bool operator==(const Access&) const = default;
};

/// The readers and writers of one element of a `Tracked` array, oldest first.
struct ElementHistory {
    std::string array;
    std::uint32_t index = 0;
    bool whole = true; ///< false if the log had no room for some
    std::vector<Access> accesses;
    bool was_asked_for = false; ///< by name, rather than kept for a finding

    bool operator==(const ElementHistory&) const = default;
};

/// How a `Tracked` array changed when a launch was repeated in another shape or order.
struct Movement {
    std::uint32_t launch = 0; ///< an index into Capture::launches
    std::string array;
    std::string variant;          ///< "blocks of 32x1x1", "reversed order"
    std::uint64_t moved = 0;      ///< elements that differ by more than rounding
    std::uint64_t rounded = 0;    ///< elements that differ by no more than that
    std::uint32_t index = 0;      ///< the first that moved, or else the first that rounded
    double before = 0, after = 0; ///< its component that differs

    bool operator==(const Movement&) const = default;
};

/// Occurrences of a finding that were counted, and not recorded one by one.
struct Omission {
    FindingKind kind = FindingKind::Nan;
    std::uint32_t site = 0; ///< an index into Capture::sites
    std::uint64_t count = 0;

    bool operator==(const Omission&) const = default;
};

struct ProgramRun {
    std::string request;          ///< RAYSTACK_CAPTURE
    bool wants_host_code = false; ///< whether that names the kernel "host"
    bool wants_repeats = false;   ///< whether it asks for shapes or orders
    bool names_pixels = false;    ///< whether it passed an RS_PIXEL
    std::optional<std::uint32_t>
        frame;             ///< if this is a later frame of a program that keeps rendering; from 1
    bool finished = false; ///< whether the program came to its end
    std::string failure;   ///< why a launch failed or was stopped; empty if none did
    std::optional<std::uint32_t>
        failed_launch; ///< an index into Capture::launches; also one that never ended
    std::vector<std::string> warnings;

    std::vector<Track> others; ///< the findings of the threads that were not chosen
    std::vector<Omission> omissions;
    std::vector<ElementHistory> histories;
    std::vector<Movement> movements;
    std::vector<TrackedOutput> outputs; ///< only if the request has "outputs"
    std::vector<PublishedImage> images; ///< the last under each name
    Backdrop backdrop;

    std::string journal; ///< the chunks that all this was read from, which are what is saved

    bool operator==(const ProgramRun&) const = default;
};

} // namespace raystack
