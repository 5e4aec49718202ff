// What a program hands over to be looked at: its picture, and shapes to draw the rays against.
#pragma once

#include <raystack/probe/host/numbers.h>
#include <raystack/probe/host/session.h>
#include <raystack/probe/host/target.h>

namespace raystack {

/// How pixels lie in memory, where that is not what their type suggests: `ImageLayout().flip().scale(1.f /
/// spp)`.
class ImageLayout {
public:
    /// The bottom row comes first.
    ImageLayout flip(bool flipped = true) const { return with(&ImageLayout::bottom_first, flipped); }
    /// From one row to the next, in bytes.
    ImageLayout pitch(std::size_t bytes) const { return with(&ImageLayout::row_bytes, bytes); }
    /// Multiplies every value, as for a sum of samples.
    ImageLayout scale(float by) const { return with(&ImageLayout::factor, by); }
    /// For a pointer to plain floats or bytes: 1, 3 or 4 to a pixel. It is 3 otherwise.
    ImageLayout channels(int count) const { return with(&ImageLayout::plain_channels, count); }

    bool bottom_first = false;
    std::size_t row_bytes = 0;
    float factor = 1;
    int plain_channels = 3;

private:
    template <class Field>
    ImageLayout with(Field ImageLayout::* field, Field value) const {
        ImageLayout changed = *this;
        changed.*field = value;
        return changed;
    }
};

namespace probe {

/// Set by any translation unit that knows CUDA, so that one that does not can publish device memory too.
RS_ONE_PER_PROCESS inline bool (*read_any_memory)(void* to, const void* from, U64 size) = nullptr;

#if defined(RS_HAS_TARGET) && (!defined(RAYSTACK_DISABLE) || defined(RAYSTACK_KEEP_OUTPUTS))
inline const bool memory_reader_is_set = []() noexcept {
    read_any_memory = Target::read;
    return true;
}();
#endif

/// Empty, with a warning, if the memory cannot be read.
inline std::string fetch(Session& session, const std::string& what, const void* from, U64 size) {
    std::string bytes(static_cast<std::size_t>(size), '\0');
    if (from != nullptr && read_any_memory == nullptr)
        return bytes.assign(static_cast<const char*>(from), bytes.size());
    if (from != nullptr && read_any_memory(bytes.data(), from, size)) return bytes;
    session.journal.warn_once(what + " was not published: its " + std::to_string(size) +
                              " bytes cannot be read");
    return "";
}

inline void publish_pixels(Session& session, Origin origin, const void* pixels, I64 width, I64 height,
                           ImageHead head, U64 pitch) {
    const std::string what = "the image \"" + std::string(origin.name) + "\"";
    const U64 row = static_cast<U64>(width) * head.channels * head.channel_size;
    if (width < 1 || height < 1 || width > 65536 || height > 65536 || head.channels < 1 ||
        head.channels > 4 || (pitch != 0 && pitch < row)) {
        return session.journal.warn_once(
            what + " was not published: it needs a width and height from 1 to 65536, 1 to "
                   "4 channels, and a pitch of at least one row's bytes");
    }
    if (pitch == 0) pitch = row;
    const std::string bytes = fetch(session, what, pixels, pitch * static_cast<U64>(height - 1) + row);
    if (bytes.empty()) return;
    head.width = static_cast<U32>(width);
    head.height = static_cast<U32>(height);
    Chunk chunk(ChunkType::Image);
    chunk.add(head).text(origin.name).text(origin.where.file);
    for (U64 y = 0; y < head.height; ++y) chunk.add(bytes.data() + y * pitch, row);
    session.journal.write_latest(what, chunk);
    session.note_image(origin.name);
}

template <class Point>
void add_point(Chunk& chunk, const std::string& points, U64 index) {
    Copy<Point> point{};
    if (index < points.size() / sizeof(Point)) memcpy(&point, &points[index * sizeof(Point)], sizeof(Point));
    static_assert(run_of<Point>().count >= 3, "a corner needs x, y and z");
    for (int axis = 0; axis < 3; ++axis) {
        const char* bytes = reinterpret_cast<const char*>(&point) + I64{axis} * run_of<Point>().size;
        chunk.add(static_cast<float>(component_at(bytes, run_of<Point>())));
    }
}

} // namespace probe

/// Pixels are 3 or 4 floats, doubles or bytes each, in host or device memory. Bytes are taken as sRGB, and a
/// 32-bit integer as RGBA with red lowest. A NaN or an infinity among them is a finding.
template <class PixelType>
void publish_image(const char* name, const PixelType* pixels, I64 width, I64 height, ImageLayout layout = {},
                   SourceLine where = SourceLine::here()) {
    constexpr probe::Run run = probe::flattened<PixelType>();
    constexpr bool packed = run.count == 1 && run.size == 4 && run.type != ScalarType::Float;
    constexpr U32 size = sizeof(PixelType);
    constexpr U32 channel = packed ? 1 : (run.type == ScalarType::Word && size >= 24 ? 8 : run.size);
    static_assert(channel != 2 && size / channel <= 4, "a pixel is up to four floats, doubles or bytes");
    probe::Session* session = probe::session();
    if (session == nullptr) return;
    const U32 channels = size == channel ? static_cast<U32>(layout.plain_channels) : size / channel;
    const probe::ImageHead head = {
        0, 0, channels, channel, layout.bottom_first ? 1U : 0U, layout.factor, where.line};
    probe::publish_pixels(*session, {name, where}, pixels, width, height, head, layout.row_bytes);
}

template <class PixelType>
void publish_image(const char* name, Tracked<PixelType> pixels, I64 width, I64 height,
                   ImageLayout layout = {}, SourceLine where = SourceLine::here()) {
    publish_image(name, pixels.data(), width, height, layout, where);
}

/// The centre is any type that RS_RAY takes.
template <class Point>
void publish_sphere(const Point& centre, double radius) {
    probe::Session* session = probe::session();
    if (session == nullptr) return;
    session->journal.write(probe::Chunk(probe::ChunkType::Spheres)
                               .add(probe::to_triple(centre))
                               .add(static_cast<float>(radius)));
}

/// Three corners to a triangle, in host or device memory.
template <class Point>
void publish_triangles(const Point* corners, std::size_t triangles) {
    probe::Session* session = probe::session();
    if (session == nullptr || triangles == 0) return;
    const std::string points = probe::fetch(*session, "a mesh", corners, 3 * triangles * sizeof(Point));
    probe::Chunk chunk(probe::ChunkType::Triangles);
    for (U64 i = 0; i < points.size() / sizeof(Point); ++i) probe::add_point<Point>(chunk, points, i);
    session->journal.write(chunk);
}

/// Three 32-bit indices to a triangle. One that is past the vertices stands for the origin.
template <class Point, class Index>
void publish_triangles(const Point* vertices, std::size_t vertex_count, const Index* indices,
                       std::size_t triangles) {
    static_assert(probe::run_of<Index>().size == 4, "indices have 32 bits");
    probe::Session* session = probe::session();
    if (session == nullptr || triangles == 0) return;
    const std::string points = probe::fetch(*session, "a mesh", vertices, vertex_count * sizeof(Point));
    const std::string corners = probe::fetch(*session, "a mesh", indices, 3 * triangles * sizeof(U32));
    probe::Chunk chunk(probe::ChunkType::Triangles);
    for (std::size_t offset = 0; offset < corners.size() && !points.empty(); offset += sizeof(U32)) {
        U32 index = 0;
        memcpy(&index, &corners[offset], sizeof index);
        probe::add_point<Point>(chunk, points, index);
    }
    session->journal.write(chunk);
}

/// Names a model file that RayStack can import. It is not read here.
inline void publish_model(const char* path) {
    if (probe::Session* session = probe::session())
        session->journal.write(probe::Chunk(probe::ChunkType::Model).text(path));
}

} // namespace raystack
