// Version 2 of the .rcapture format: a journal of chunks that a program appends to as it runs, with nothing
// but stdio. docs/capture.md describes it. Released files must stay readable: add types, and change none.
#pragma once

#include <raystack/probe/record.h>

namespace raystack::probe {

constexpr char journal_head[12] = {'R', 'C', 'A', 'P', 'T', 'U', 'R', 'E', 2, 0, 0, 0};

/// Each comment lists what follows the chunk's head. A text ends with a zero byte.
enum class ChunkType : U32 {
    Request,   ///< RAYSTACK_CAPTURE, RayStack's version
    Device,    ///< "cpu" or "cuda", its name
    Launch,    ///< LaunchHead, the kernel, the file
    LaunchEnd, ///< LaunchEndHead, the error or ""
    Sites,     ///< Sites
    Records,   ///< Records
    Omitted,   ///< OmittedEntries, which replace earlier ones
    Name,      ///< a Tracked array's name
    History,   ///< HistoryHead, Records
    Movement,  ///< MovementHead, the array, the variant
    Output,    ///< OutputHead, the array, its bytes
    Image,     ///< ImageHead, the name, the file, rows without padding
    Spheres,   ///< floats: centre, radius
    Triangles, ///< floats: three corners
    Model,     ///< a path
    Warning,   ///< a text
    Failure,   ///< a text
    End,       ///< nothing
    Packed,    ///< a zstd frame of further chunks
    Frame,     ///< FrameHead, in a journal that holds one frame of a program that keeps rendering
};

struct ChunkHead {
    ChunkType type;
    U32 table; ///< whose slots its sites are: 0 for host code, and one for each device's buffer
    U64 size;  ///< of what follows
};

struct FrameHead {
    U32 number;
    U32 first_launch; ///< the number that the frame's first launch has in this journal
};

struct LaunchHead {
    U32 number;
    U32 grid[3];
    U32 block[3];
    int line;
};

struct LaunchEndHead {
    U64 number; ///< `unknown` for host code
    U64 dropped;
    U64 untracked;
};

struct OmittedEntry {
    U32 site;
    FindingKind kind;
    U64 count;
};

struct HistoryHead {
    U32 array; ///< the hash of its name
    U32 index;
    U32 whole;
    U32 continues; ///< whether it adds to that element's last history
};

struct MovementHead {
    U32 launch;
    U32 index;
    U64 moved, rounded;
    double before, after;
};

struct OutputHead {
    U32 type; ///< a ScalarType
    U32 scalar_size;
    U32 components;
    U32 element_size;
};

struct ImageHead {
    U32 width, height;
    U32 channels;
    U32 channel_size; ///< 1 for sRGB codes, 4 for floats, 8 for doubles
    U32 bottom_first;
    float scale;
    int line;
};

} // namespace raystack::probe
