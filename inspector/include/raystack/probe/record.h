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
    Pixel,        ///< x, y, the sample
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
    More,         ///< further components of a value, or see RaceWord
    Access,       ///< a `Tracked` element's value (an atomic's before and after), then see AccessWord
    Slots,        ///< see SlotWord; that slot's fields follow
    SlotValue,    ///< as Value
    Shape,        ///< grid, block: of a launch that the host did not see
};

enum class ScalarType : U8 {
    Float,
    Int,
    Unsigned,
    Bool,
    Double,
    Int64,
    Unsigned64,
    Text,
    Label,
    Pointer,
    Half,
    BFloat16,
    Word, ///< 32 bits of something whose fields are not known
};

enum class AccessKind : U32 { Read, Write, Atomic };

/// Whether a component takes two words.
RS_DEVICE constexpr bool is_wide(ScalarType type) {
    return type == ScalarType::Double || type == ScalarType::Int64 || type == ScalarType::Unsigned64 ||
           type == ScalarType::Pointer;
}

namespace probe {

constexpr U32 finding_kinds = 12;

/// Where a finding keeps its parts. `A` and `B` depend on its kind; an unknown pixel or sample is `unknown`.
/// `Position` counts the thread's earlier findings. `ArrayName` is 0 unless it concerns a `Tracked` array.
enum FindingWord { Kind, A, B, PixelX, PixelY, SampleIndex, Position, ArrayName };
/// A finding's `count` holds these.
enum FindingFlag : U8 { NotChosen = 1, PixelGuessed = 2 };
/// In the More event after a race.
enum RaceWord { OwnAccess, OtherAccess, OtherBlock, OtherThread, OtherSite, RaceInShared };
enum AccessWord { AccessedArray = 4, AccessedIndex, HowAccessed, AccessInShared };
/// A snapshot of a Stack or Array is a run of Slots events. An empty one has one, whose index is `unknown`.
enum SlotWord { SlotIndex, SlotsInUse, SlotCapacity, OpensSnapshot };

constexpr U32 unknown = 0xffffffffU;

/// What a field holds until it is written: a NaN as a float, a double or a half, and not a bool in any byte.
constexpr U32 unset_word = 0x7ffd7ffdU;

constexpr int payload_words = 8;

struct Payload {
    U32 words[payload_words];
};

struct Record {
    U32 launch; ///< written last, so that a reader can tell a whole record; `unknown` for host code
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
    U32 slot; ///< written last
    int line;
    char name[120];
    char file[384]; ///< the end of the path, if it is longer
};

constexpr U32 site_capacity = 4096;
constexpr U32 site_slots = 2 * site_capacity;

/// A `Tracked` array or a gathered value is known by this hash of its name, which is never 0.
RS_DEVICE U32 hash_of_name(const char* name) {
    U32 hash = 2166136261U; // FNV-1a
    RS_ROLLED
    for (int i = 0; i < static_cast<int>(sizeof(Site::name)) - 1 && name[i] != 0; ++i)
        hash = (hash ^ static_cast<U8>(name[i])) * 16777619U;
    return hash >> 3 | 1U;
}

/// Zero before each launch of a user's program.
struct Counters {
    U32 records;
    U32 has_shape;
    U64 dropped;
    U32 has_omitted; ///< whether a Tally's `omitted` grew
    U64 untracked;   ///< accesses that found no room among the cells
};

constexpr U32 spoiled_slots = 256;

/// Must be zero before the first launch.
struct Tables {
    Counters counters;
    U32 sites;
    U64 logged;    ///< accesses so far; the log is a ring
    U64 log_until; ///< if not 0, logging stops there, so that what led to a bad write stays in the ring
    U64 keys[site_slots];       ///< a hash set of the sites seen so far
    U8 published[site_slots];   ///< whether the site's text is whole
    U64 spoiled[spoiled_slots]; ///< a hash set of the arrays that have had a non-finite write
};

/// Every thread of a large launch may make one mistake, so after this many they are only counted.
constexpr U32 recorded_per_finding = 16384;

/// One for each site and kind of finding.
struct Tally {
    U64 seen;
    U64 omitted;
    U64 earliest; ///< the complement of the lowest launch and thread, which is always recorded
};

/// A thread that touched an element, and how many barriers it had passed.
struct Witness {
    U32 block;
    U16 thread;
    U16 site;
    U16 barriers;
    U16 warp_barriers;
};

/// What the race detector knows about one element in one launch; see shadow.h.
struct Cell {
    U64 key;
    U32 state;
    U32 owner; ///< the block, for shared memory
    Witness witnesses[3][2];
};

constexpr int remembered_findings = 4;

/// What the probe remembers about a thread between calls.
struct ThreadState {
    U64 key; ///< its launch, and its index there plus 1; 0 marks a free entry
    U32 x, y, sample;
    U32 found[remembered_findings]; ///< in this sample, so that a repeat is not reported as news
    U32 snapshot;                   ///< a hash of the last slots recorded
    float hit[3], hit_distance;     ///< where the last ray ended; a distance of 0 if it did not
    U16 barriers, warp_barriers;
    U16 findings;
    bool named_pixel;
    bool saw_bad_value; ///< later NaNs and infinities are only consequences
    bool saw_unset;
    bool holds_unset; ///< it has been handed a slot that is not wholly set
    // While gathering.
    U16 rays;       ///< so far, without shadow rays
    U16 high_water; ///< the most slots that a Stack has had in use
    bool gathered;
};

enum class Mode : U32 {
    Dormant,     ///< nothing is recorded; a finding only flags its thread
    Capturing,   ///< everything that one pixel's threads do
    Scanning,    ///< every thread's findings
    Probing,     ///< both, in a user's program, with the checks that need a thread's history
    Repeating,   ///< nothing is recorded, but unset fields are marked and threads are held back
    Unasked = 8, ///< a host thread that has not yet passed a probe
};

/// What each thread gives while gathering.
enum class Harvest : U32 { None, Value, PathLength, StackHighWater };

constexpr U32 any_bounce = unknown;

/// One thing from every thread, in place of everything from one.
struct Gathering {
    Harvest harvest;
    U32 name;   ///< the value's, by `hash_of_name`
    int line;   ///< 0 for any
    U32 bounce; ///< how many rays the sample has traced by then, without shadow rays
    U32 sample;
};

enum class Choice : U32 { Pixel, Thread, Warp, Everyone, Nobody };

/// How a repeated launch orders its warps.
enum class Stagger : U32 { None, Forward, Backward, Shuffled };

/// Arms the probe. It lives in constant memory on a GPU, and with the thread on a CPU.
struct Control {
    Mode mode;
    U32 launch;
    U32 x, y;                       ///< the pixel being captured
    U32 first_detail, detail_count; ///< its samples that record everything; the rest record a summary
    Tables* tables;
    Record* records;
    U32 capacity;
    U32 detail_capacity; ///< detail stops here, which leaves room for every sample's summary and findings
    Site* sites;

    // A GPU has no thread-local storage. These two stand in for it, and are zero before the first launch.
    U8* flagged;          ///< a byte for each thread of the launch, or null
    ThreadState* threads; ///< a hash table when only capturing; otherwise indexed by thread
    U32 thread_capacity;

    // The rest is for users' programs.
    Choice choice;
    U64 chosen; ///< the thread or warp
    Stagger stagger;
    bool wants_shape;
    Tally* tallies;
    Cell* cells;
    U32 cell_capacity;
    U32 log_capacity;
    Record* log;
    U32 logged_array, logged_index; ///< if the first is not 0, only this element is logged

    Gathering gathering; ///< for both; `choice` is then Everyone
};

} // namespace probe
} // namespace raystack
