// How much a scene, a model or an image may hold. docs/import.md gives the same figures.
#pragma once

#include <cstdint>
#include <string_view>

namespace raystack::limits {

constexpr int image_side = 16384; ///< pixels, of a render
constexpr int samples = 1 << 24;  ///< in a pixel

constexpr std::int64_t texture_side = 65536;
constexpr std::int64_t texture_pixels = std::int64_t{1} << 28;

constexpr std::uint64_t mesh_triangles = std::uint64_t{1} << 27;
constexpr std::uint64_t model_triangles = std::uint64_t{1} << 28;     ///< each mesh counted once
constexpr std::uint64_t model_vertices = std::uint64_t{1} << 29;      ///< each mesh counted once
constexpr std::uint64_t instanced_triangles = std::uint64_t{1} << 36; ///< each instance counted
constexpr std::uint64_t emissive_triangles = std::uint64_t{1} << 28;  ///< of all instances that emit
constexpr std::uint64_t implied_elements = std::uint64_t{1} << 22;    ///< of glTF accessors without data

constexpr std::uint64_t model_nodes = std::uint64_t{1} << 21;    ///< with instances expanded
constexpr std::uint64_t material_slots = std::uint64_t{1} << 24; ///< of all a model's nodes
constexpr std::uint64_t node_depth = 2048;
constexpr std::uint64_t xml_depth = node_depth + 32; ///< Collada nests its nodes as elements
constexpr std::uint64_t record_depth = 256;          ///< of glTF's JSON and of FBX's records

/// Metres. Coordinates beyond this would overflow the products in an intersection test.
constexpr float coordinate = 1e15F;

/// What a library may spend on a model: so much, and so much more for each byte of the file.
constexpr std::uint64_t reader_bytes = std::uint64_t{2} << 30;
constexpr std::uint64_t reader_bytes_per_byte = 256;
constexpr std::uint64_t reader_seconds = 30;
constexpr std::uint64_t reader_bytes_per_second = 200'000;

/// Throws InputError if `count` is past `limit`. `what` is plural: "triangles in one mesh".
void require(std::uint64_t count, std::uint64_t limit, std::string_view what);

} // namespace raystack::limits
