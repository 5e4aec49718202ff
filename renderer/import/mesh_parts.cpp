#include "import/mesh_parts.h"

#include "scene/limits.h"
#include "support/error.h"
#include "support/srgb.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace raystack {
namespace {

constexpr Vec4 white{1, 1, 1, 1};

template <class Element>
void append(std::vector<Element>& whole, std::vector<Element>& part, VertexRange range, Element neutral) {
    if (whole.empty() && part.empty()) return;
    if (!part.empty() && part.size() != range.count)
        throw InputError(fmt::format("an attribute has {} values for {} vertices", part.size(), range.count));
    part.resize(range.count, neutral);
    if (range.first == 0) {
        whole = std::move(part);
    } else {
        whole.resize(range.first, neutral);
        whole.insert(whole.end(), part.begin(), part.end());
    }
}

template <class Element>
bool replace_non_finite(std::vector<Element>& elements, Element neutral) {
    using Floats = std::array<float, sizeof(Element) / sizeof(float)>;
    bool replaced = false;
    for (Element& element : elements) {
        if (std::ranges::all_of(std::bit_cast<Floats>(element), [](float x) { return std::isfinite(x); }))
            continue;
        element = neutral;
        replaced = true;
    }
    return replaced;
}

} // namespace

VertexRange append_vertices(MeshData& whole, MeshData part) {
    limits::require(whole.positions.size() + part.positions.size(), limits::model_vertices, "vertices");
    const VertexRange range{static_cast<std::uint32_t>(whole.positions.size()),
                            static_cast<std::uint32_t>(part.positions.size())};
    append(whole.positions, part.positions, range, {});
    append(whole.normals, part.normals, range, {});
    append(whole.tangents, part.tangents, range, {});
    append(whole.uvs[0], part.uvs[0], range, {});
    append(whole.uvs[1], part.uvs[1], range, {});
    append(whole.colors, part.colors, range, white);
    return range;
}

void require_vertex(std::uint32_t vertex, std::size_t count) {
    if (vertex >= count)
        throw InputError(fmt::format("a face uses vertex {} of a mesh with {}", vertex, count));
}

void append_triangles(MeshData& whole, std::span<const Triangle> triangles, VertexRange vertices,
                      std::uint32_t slot) {
    if (slot != 0) whole.slots.resize(whole.triangles.size(), 0);
    for (Triangle triangle : triangles) {
        for (std::uint32_t& vertex : triangle) {
            require_vertex(vertex, vertices.count);
            vertex += vertices.first;
        }
        whole.triangles.push_back(triangle);
    }
    if (slot != 0 || !whole.slots.empty()) whole.slots.resize(whole.triangles.size(), slot);
}

bool replace_non_finite_attributes(MeshData& mesh) {
    return std::ranges::max({replace_non_finite(mesh.normals, {}), replace_non_finite(mesh.tangents, {}),
                             replace_non_finite(mesh.uvs[0], {}), replace_non_finite(mesh.uvs[1], {}),
                             replace_non_finite(mesh.colors, white)});
}

bool clamp_colors(MeshData& mesh) {
    bool changed = false;
    for (Vec4& color : mesh.colors) {
        for (float* channel : {&color.x, &color.y, &color.z, &color.w}) {
            changed |= *channel < -1e-3F || *channel > 1.001F; // rounding is not worth a warning
            *channel = clamped(*channel, 0.0F, 1.0F);
        }
    }
    return changed;
}

void decode_srgb(std::vector<Vec4>& colors) {
    const double white_code = std::ranges::any_of(colors, is_byte_code, &Vec4::xyz) ? 255 : 1;
    for (Vec4& color : colors)
        for (float* channel : {&color.x, &color.y, &color.z})
            *channel = srgb_to_linear(*channel / white_code);
}

} // namespace raystack
