// OBJ's vertices and faces. Assimp skips a vertex that it does not expect, such as "v .5 0 0" or one with
// alpha, and so shifts every index after it. It also misreads an index with a sign or a leading zero.
#pragma once

#include "import/model_builder.h"

#include <array>

namespace raystack::assimp {

/// Checks statements and spells them plainly. A wrong one throws InputError with its line.
class ObjGeometry {
public:
    /// `text` is the whole file.
    ObjGeometry(std::string_view text, ModelBuilder& builder);

    /// `keyword` is "v", "vt" or "vn".
    void add_vertex_data(std::string_view keyword, std::string_view values, int line);

    /// Appends the statement to `out`. Returns whether the face has normals.
    bool write_face(std::string_view corners, int line, std::string& out);

    /// The statements that must come before the faces.
    std::string vertex_data() const;

    bool has_vertices() const { return !positions_.empty(); }

private:
    /// For positions, UVs and normals, in the order of a face's corner.
    using Indices = std::array<std::int64_t, 3>;

    float read_number(std::string_view word, int line);
    Indices read_corner(std::string_view word, int line);

    ModelBuilder& builder_;
    Indices totals_{}, so_far_{};
    std::vector<Vec3> positions_;
    std::vector<std::optional<Color>> colors_; ///< up to the last vertex that has one
    std::string uvs_and_normals_;
    std::vector<Indices> corners_;
    bool has_warned_of_a_number_ = false;
};

} // namespace raystack::assimp
