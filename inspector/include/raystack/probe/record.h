// The debug buffer: what threads write and the host reads back. Plain data, the same on both devices.
#pragma once

#include <raystack/probe/platform.h>

namespace raystack {

// The numbers of the next four enums are stored in .rcapture files: add to the end, change none.

enum class RayKind : U32 { Camera, Reflect, Refract, Diffuse, Shadow, Unspecified };

enum class FindingKind : U32 {
    Nan,
    Inf,
    Negative,
    SelfIntersection,
    StackOverflow,
    StackUnderflow,
    UnsetRead,
    OutOfBounds,
    CheckFailed,
    RunawayLoop,
    Race,
    ShapeDependent,
};

/// Each comment says what the event's words hold.
enum class EventKind : U8 {
    Pixel,        ///< x, y
    Sample,       ///< index
    Value,        ///< its components
    ScopeBegin,   ///< nothing; the site names the scope
    ScopeEnd,     ///< nothing
    Ray,          ///< origin, direction, t, RayKind
    Contribution, ///< red, green, blue
    End,          ///< nothing; the site's name is the reason
    Push,         ///< slot, capacity; dropped if they are equal
    Pop,          ///< slot, capacity
    Finding,      ///< see FindingWord
    Result,       ///< red, green, blue
};

enum class ScalarType : U8 { Float, Int, Unsigned, Bool, Double, Int64, Unsigned64, Text, Label };

namespace probe {

/// Where a finding keeps its parts. `A` and `B` depend on its kind; an unknown pixel or sample is `unknown`.
enum FindingWord { Kind, A, B, PixelX, PixelY, SampleIndex };
constexpr U32 unknown = 0xffffffffU;

constexpr int payload_words = 8;

struct Payload {
    U32 words[payload_words];
};

struct Record {
    U32 launch;
    U32 block;  ///< linear, within the grid
    U16 thread; ///< linear, within the block
    U16 site;   ///< a slot of Tables::keys
    EventKind kind;
    ScalarType type; ///< of a Value
    U8 count;        ///< a Value's components
    U8 unset;        ///< a bit for each of them that was never written
    Payload payload;
};

/// A name and a source line, copied by the first thread that passes there: the host cannot list the
/// sites in device code beforehand, and cannot read device strings after a fault.
struct Site {
    U32 slot;
    int line;
    char name[120];
    char file[384]; ///< the end of the path, if it is longer
};

constexpr U32 site_capacity = 1024;
constexpr U32 site_slots = 4 * site_capacity;

struct Counters {
    U32 records;
    U32 sites;
    U64 dropped;
};

/// Must be zero, up to `sites`, before the first launch.
struct Tables {
    Counters counters;
    U64 keys[site_slots]; ///< a hash set of the sites seen so far
    Site sites[site_capacity];
};

/// What the probe remembers about a thread between calls.
struct ThreadState {
    U64 key; ///< the thread's index in its launch plus 1; 0 marks a free entry
    U32 x, y, sample;
    U32 last_finding;   ///< its site plus 1, so that a repeat is not reported as news
    bool saw_bad_value; ///< later NaNs and infinities are only consequences
};

enum class Mode : U32 {
    Dormant,   ///< nothing is recorded; a finding only flags its thread
    Capturing, ///< everything that one pixel's threads do
    Scanning,  ///< every thread's findings
};

/// Arms the probe. It lives in constant memory on a GPU, and with the thread on a CPU.
struct Control {
    Mode mode;
    U32 launch;
    U32 x, y;                       ///< the pixel being captured
    U32 first_detail, detail_count; ///< its samples that record everything; the rest record a summary
    Tables* tables;
    Record* records;
    U32 capacity;
    U32 detail_capacity; ///< detail stops here, which leaves room for every sample's summary

    // A GPU has no thread-local storage. These two stand in for it, and are zero before each launch.
    U8* flagged;          ///< a byte for each thread of the launch, or null
    ThreadState* threads; ///< a hash table, larger than the number of threads that take part
    U32 thread_capacity;
};

} // namespace probe
} // namespace raystack
