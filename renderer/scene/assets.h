// The bulk data of a scene. It is immutable once shared, and known everywhere by its content hash.
#pragma once

#include <raystack/math/vector.h>

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace raystack {

/// Triangles in object space. Each optional attribute is either empty or as long as `positions`.
struct MeshData {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;            ///< a zero normal stands for the face's own
    std::vector<Vec4> tangents;           ///< as in glTF; a zero tangent is derived from the UVs
    std::array<std::vector<Vec2>, 2> uvs; ///< (0, 0) is an image's top left
    std::vector<Vec4> colors;             ///< linear RGBA; multiplies base colour and alpha
    std::vector<std::array<std::uint32_t, 3>> triangles; ///< anticlockwise from the front
    std::vector<std::uint32_t> slots; ///< per triangle, an index into Node::materials; empty means 0
};

enum class TexelFormat : std::uint32_t { Byte, Short, Float };

/// RGBA texels, row by row from the top left, as the file held them. Whether integers are sRGB or linear
/// is decided by the slot that uses them; floats are always linear.
struct TextureData {
    int width = 0;
    int height = 0;
    TexelFormat format = TexelFormat::Byte;
    bool has_alpha = false; ///< whether the file had an alpha channel; if not, A is opaque
    std::vector<std::uint8_t> texels;
};

struct SourceFile {
    std::string path; ///< absolute, with no "." or ".."
    std::string text;
};

/// An integrator's file, and then those that it includes.
struct SourceData {
    std::vector<SourceFile> files;
};

template <class Data>
struct Hashed {
    Data data;
    std::string hash; ///< 32 hex digits, from the content alone
};

using MeshAsset = std::shared_ptr<const Hashed<MeshData>>;
using TextureAsset = std::shared_ptr<const Hashed<TextureData>>;
using SourceAsset = std::shared_ptr<const Hashed<SourceData>>;

/// Freezes the data. Throws InputError if it is inconsistent: an index out of range, a short attribute.
MeshAsset share(MeshData mesh);
TextureAsset share(TextureData texture);
SourceAsset share(SourceData sources);

/// 32 hex digits that stand for these texts.
std::string hash_of_texts(const std::vector<std::string_view>& texts);

} // namespace raystack
