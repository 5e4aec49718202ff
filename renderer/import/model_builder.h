#pragma once

#include "import/model.h"

#include <glm/mat4x4.hpp>

#include <map>
#include <set>
#include <string_view>
#include <unordered_map>

namespace raystack {

/// Makes ids from names: "Lamp Shade.001" gives "lamp-shade-001", and a second one "lamp-shade-001-2".
class IdMaker {
public:
    /// `fallback` serves for a name without ASCII letters or digits.
    Id make(std::string_view name, std::string_view fallback);

private:
    std::unordered_map<Id, int> uses_;
};

/// Gathers what a reader finds. Each `add` makes the item valid (an id, a UTF-8 name, values in range) and
/// returns the id. Going past a limit throws InputError.
class ModelBuilder {
public:
    explicit ModelBuilder(std::filesystem::path file) : file_(std::move(file)) {}

    const std::filesystem::path& file() const { return file_; }
    Inventory& inventory() { return model_.opened.inventory; }

    /// The same text is kept once.
    void warn(const std::string& text);

    /// Warns that a feature of the file is not carried over.
    void leave_out(std::string_view feature);

    /// Gives the data the next mesh index, and returns that.
    int hold_mesh(MeshData data);

    /// Gives an embedded image, still encoded, the next image index, and returns that.
    int hold_image(std::string bytes);

    /// Empty for a mesh without triangles. Adding an index again returns the same id.
    Id add_mesh(int index, const std::string& name);

    /// Adding an equal texture again returns the same id.
    Id add_texture(Texture texture);

    Id add_material(Material material);

    /// Lambertian, for a mesh that has no material: grey, or white under vertex colours.
    Id add_plain_material(bool vertex_colors);

    Id add_node(Node node, const glm::dmat4& to_parent);

    /// Chooses the settings and the environment.
    Model finish() &&;

private:
    Scene& scene() { return model_.opened.scene; }

    template <class Owner>
    void clamp_values(Owner& owner);

    /// Counts it towards the limits, and warns of a texture that its mesh has no UVs for.
    void account_for(const Node& node);

    std::filesystem::path file_;
    Model model_;
    std::set<std::string> warned_;
    IdMaker texture_ids_, material_ids_, mesh_ids_, node_ids_;
    std::map<int, Id> meshes_;
    std::map<bool, Id> plain_materials_;
    std::unordered_map<Id, const MeshData*> mesh_data_;
    std::unordered_map<Id, int> uv_sets_;                 ///< of textures
    std::set<std::pair<Id, std::size_t>> uv_sets_needed_; ///< by materials
    std::uint64_t held_triangles_ = 0, placed_triangles_ = 0, slots_ = 0;
};

} // namespace raystack
