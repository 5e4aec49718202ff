#pragma once

#include "image/image.h"
#include "import/open_scene.h"
#include "support/places.h"

#include <algorithm>
#include <ostream>

namespace raystack {

std::ostream& operator<<(std::ostream& out, Vec2 vector);
std::ostream& operator<<(std::ostream& out, Vec3 vector);

namespace test {

/// Writes a model, opens it, and looks things up in the result.
class ImportTest : public testing::Test {
protected:
    const Scene& open(std::string_view name, std::string_view bytes);

    /// Whether opening fails with an InputError that names the file and says `cause`.
    testing::AssertionResult refuses(std::string_view name, std::string_view bytes, std::string_view cause);

    /// How many warnings contain `text`.
    int warnings_about(std::string_view text) const;

    const Node& node(std::string_view id) const;
    const Material& material(std::string_view id) const;
    const Texture& texture(std::string_view id) const;
    const MeshData& mesh(std::size_t index = 0) const { return opened.scene.meshes.at(index).asset->data; }

    Vec3 world_point(std::string_view node, Vec3 point) const;
    Vec3 world_direction(std::string_view node, Vec3 direction) const;

    /// What was opened, at 16x12 on the CPU. The renderer's warnings join those of `opened`. Fails the test
    /// for a sample that is not finite, or any other finding.
    Image render_opened();

    ScratchFolder folder;
    OpenedScene opened;
};

testing::AssertionResult near(Vec3 actual, Vec3 expected);

/// Of all its triangles, negative for those that face -Z.
double area_facing_z(const MeshData& mesh);

std::string repeated(std::string_view text, std::size_t times);

/// An image file that is `width` by 1, so that a test can tell which one it got.
std::string image_of_width(int width);

std::string base64(std::string_view bytes);
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// ASCII as UTF-16 with a byte-order mark.
std::string utf16(std::string_view ascii, bool big_endian);

template <class Number>
std::string raw(std::initializer_list<Number> numbers) {
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

} // namespace test
} // namespace raystack
