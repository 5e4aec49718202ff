#include "import/ply_model.h"

#include "import/file_search.h"
#include "import/ply_file.h"
#include "import/polygon.h"
#include "scene/limits.h"
#include "support/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace raystack::ply {
namespace {

using Column = std::optional<std::size_t>;

float value_at(const Row& row, Column column, float fallback = 0) {
    return column && !row[*column].empty() ? static_cast<float>(row[*column][0]) : fallback;
}

std::uint32_t vertex_index(double value) {
    if (!(value >= 0 && value <= UINT32_MAX)) throw InputError(fmt::format("a face uses vertex {}", value));
    return static_cast<std::uint32_t>(value);
}

class ColorColumns {
public:
    explicit ColorColumns(const Element& element)
        : element_(element), red_(element.find({"red", "r", "diffuse_red"})),
          green_(element.find({"green", "g", "diffuse_green"})),
          blue_(element.find({"blue", "b", "diffuse_blue"})) {}

    /// Adds nothing if the element has no colour. Materials are opaque, so alpha is of no use.
    void append(const Row& row, std::vector<Vec4>& colors) const {
        if (red_ || green_ || blue_)
            colors.push_back({code(row, red_), code(row, green_), code(row, blue_), 1});
    }

private:
    float code(const Row& row, Column column) const {
        const Scalar type = column ? element_.properties[*column].type : Scalar::Float;
        const bool is_real = type == Scalar::Float || type == Scalar::Double;
        return value_at(row, column) / (is_real ? 1.0F : (type == Scalar::UShort ? 65535.0F : 255.0F));
    }

    const Element& element_;
    Column red_, green_, blue_;
};

/// Each vector but `corners` and `uvs` is empty, or has an entry for each face.
struct Faces {
    std::vector<std::uint32_t> corners;
    std::vector<Vec2> uvs; ///< for each corner
    std::vector<std::uint32_t> sizes;
    std::vector<Vec4> colors;
    std::vector<std::uint32_t> images;
};

MeshData read_vertices(File& file, const Element& element) {
    limits::require(element.count, limits::model_vertices, "vertices");
    const Column x = element.find({"x"}), y = element.find({"y"}), z = element.find({"z"});
    const Column nx = element.find({"nx"}), ny = element.find({"ny"}), nz = element.find({"nz"});
    const Column u = element.find({"u", "s", "texture_u", "texture_s", "tx"});
    const Column v = element.find({"v", "t", "texture_v", "texture_t", "ty"});
    if (!x || !y) throw InputError(R"(its vertices have no "x" and "y")");
    const ColorColumns color(element);
    MeshData mesh;
    for (std::size_t i = 0; i < element.count; ++i) {
        const Row& row = file.read_row(element, i);
        mesh.positions.push_back({value_at(row, x), value_at(row, y), value_at(row, z)});
        if (nx) mesh.normals.push_back({value_at(row, nx), value_at(row, ny), value_at(row, nz)});
        if (u) mesh.uvs[0].push_back({value_at(row, u), 1 - value_at(row, v)});
        color.append(row, mesh.colors);
    }
    return mesh;
}

std::size_t index_column(const Element& element) {
    if (const Column column = element.find({"vertex_indices", "vertex_index"})) return *column;
    throw InputError(R"(its faces have no "vertex_indices")");
}

Faces read_faces(File& file, const Element& element) {
    limits::require(element.count, limits::mesh_triangles, "faces in one mesh");
    const std::size_t indices = index_column(element);
    const Column uvs = element.find({"texcoord"});
    const Column image = element.find({"texnumber"});
    const auto last_image = static_cast<float>(std::max<std::size_t>(file.texture_files().size(), 1) - 1);
    const ColorColumns color(element);
    Faces faces;
    for (std::size_t i = 0; i < element.count; ++i) {
        const Row& row = file.read_row(element, i);
        for (const double corner : row[indices]) faces.corners.push_back(vertex_index(corner));
        faces.sizes.push_back(static_cast<std::uint32_t>(row[indices].size()));
        color.append(row, faces.colors);
        if (image) faces.images.push_back(to_int(clamped(value_at(row, image), 0.0F, last_image)));
        if (!uvs) continue;
        for (std::size_t at = 0; at + 1 < row[*uvs].size(); at += 2)
            faces.uvs.push_back(
                {static_cast<float>(row[*uvs][at]), 1 - static_cast<float>(row[*uvs][at + 1])});
        faces.uvs.resize(faces.corners.size());
    }
    return faces;
}

/// An index of -1 starts a new strip.
void read_strips(File& file, const Element& element, std::vector<Triangle>& triangles) {
    const std::size_t column = index_column(element);
    for (std::size_t i = 0; i < element.count; ++i) {
        const std::vector<double>& strip = file.read_row(element, i)[column];
        for (std::size_t start = 0, at = 0; at < strip.size(); ++at) {
            if (strip[at] == -1) start = at + 1;
            if (at < start + 2) continue;
            const std::size_t odd = (at - start) % 2;
            triangles.push_back({vertex_index(strip[at - 2 + odd]), vertex_index(strip[at - 1 - odd]),
                                 vertex_index(strip[at])});
        }
    }
}

/// Gives each corner a vertex of its own, to hold what belongs to its face.
void separate_corners(MeshData& mesh, Faces& faces) {
    const auto copy_vertex = [](auto& values, std::uint32_t vertex) {
        if (!values.empty()) values.push_back(values[vertex]);
    };
    const std::size_t shared = mesh.positions.size();
    if (!faces.uvs.empty()) mesh.uvs[0].resize(shared);
    const bool face_colors = !faces.colors.empty() && mesh.colors.empty();
    if (face_colors) mesh.colors.resize(shared, {1, 1, 1, 1});
    for (std::size_t face = 0, at = 0; face < faces.sizes.size(); ++face) {
        for (const std::size_t end = at + faces.sizes[face]; at < end; ++at) {
            const std::uint32_t vertex =
                std::exchange(faces.corners[at], static_cast<std::uint32_t>(mesh.positions.size()));
            require_vertex(vertex, shared);
            copy_vertex(mesh.positions, vertex);
            copy_vertex(mesh.normals, vertex);
            copy_vertex(mesh.uvs[0], vertex);
            copy_vertex(mesh.colors, vertex);
            if (!faces.uvs.empty()) mesh.uvs[0].back() = faces.uvs[at];
            if (face_colors) mesh.colors.back() = faces.colors[face];
        }
    }
}

MeshData read_mesh(File& file, ModelBuilder& builder) {
    MeshData mesh;
    Faces faces;
    std::vector<Triangle> strips;
    for (const Element& element : file.elements()) {
        if (element.count == 0) continue;
        if (element.name == "vertex") {
            mesh = read_vertices(file, element);
        } else if (element.name == "face") {
            faces = read_faces(file, element);
        } else if (element.name == "tristrips") {
            read_strips(file, element, strips);
        } else {
            builder.leave_out(fmt::format(R"(PLY "{}" elements)", element.name));
            for (std::size_t i = 0; i < element.count && !element.properties.empty(); ++i)
                file.read_row(element, i);
        }
    }
    if (!mesh.positions.empty() && faces.sizes.empty() && strips.empty()) builder.leave_out("points");
    if (!faces.colors.empty() && !mesh.colors.empty())
        builder.leave_out("face colours, beside vertex colours");
    if (!faces.uvs.empty() || (!faces.colors.empty() && mesh.colors.empty())) separate_corners(mesh, faces);
    decode_srgb(mesh.colors);

    std::span<const std::uint32_t> corners = faces.corners;
    for (std::size_t face = 0; face < faces.sizes.size(); ++face) {
        triangulate(corners.first(faces.sizes[face]), mesh.positions, mesh.triangles, builder);
        corners = corners.subspan(faces.sizes[face]);
        if (!faces.images.empty()) mesh.slots.resize(mesh.triangles.size(), faces.images[face]);
    }
    append_triangles(mesh, strips, {0, static_cast<std::uint32_t>(mesh.positions.size())}, 0);
    return mesh;
}

} // namespace
} // namespace raystack::ply

raystack::Model raystack::read_ply(std::string bytes, ModelBuilder& builder) {
    ply::File file(std::move(bytes));
    MeshData mesh = ply::read_mesh(file, builder);
    const bool has_colors = !mesh.colors.empty();
    Node node{.name = builder.file().stem().string()};
    node.mesh = builder.add_mesh(builder.hold_mesh(std::move(mesh)), node.name);
    builder.inventory() = {.meshes = node.mesh.empty() ? 0U : 1U, .textures = file.texture_files().size()};
    if (node.mesh.empty()) return std::move(builder).finish();

    for (const std::string& image : file.texture_files())
        node.materials.push_back(builder.add_material(
            {.name = "Textured",
             .base_color = {1, 1, 1},
             .specular = 0,
             .base_color_texture =
                 builder.add_texture({.file = find_file(builder.file().parent_path(), image)})}));
    if (node.materials.empty()) node.materials = {builder.add_plain_material(has_colors)};
    builder.add_node(std::move(node), glm::dmat4(1));
    return std::move(builder).finish();
}
