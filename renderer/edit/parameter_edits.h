// Setting one declared parameter of one part of a scene, as a form does.
#pragma once

#include "edit/items.h"
#include "scene/parameters.h"

#include <type_traits>

namespace raystack {

/// The part of that type with that id: of a transform, light or camera, the node's. The settings, the
/// environment and the kernel need none. Throws InputError if there is no such part.
template <class Owner, class AnyScene>
auto& part_of(AnyScene& scene, const Id& id) {
    const auto present = [&](auto& part) -> auto& {
        if (!part) throw InputError("\"" + id + "\" no longer has that part");
        return *part;
    };
    // clang-format off
    if constexpr (std::is_same_v<Owner, Settings>) return scene.settings;
    else if constexpr (std::is_same_v<Owner, Environment>) return scene.environment;
    else if constexpr (std::is_same_v<Owner, Kernel>) return scene.kernel;
    else if constexpr (std::is_same_v<Owner, Texture>) return item_with(scene.textures, id);
    else if constexpr (std::is_same_v<Owner, Material>) return item_with(scene.materials, id);
    else if constexpr (std::is_same_v<Owner, Mesh>) return item_with(scene.meshes, id);
    else if constexpr (std::is_same_v<Owner, Node>) return item_with(scene.nodes, id);
    else if constexpr (std::is_same_v<Owner, Transform>) return item_with(scene.nodes, id).transform;
    else if constexpr (std::is_same_v<Owner, Light>) return present(item_with(scene.nodes, id).light);
    else return present(item_with(scene.nodes, id).camera);
    // clang-format on
}

/// Sets it along with what follows from it: a node with a new parent stays where it is in the world, and a
/// file that is chosen is put to use. Throws InputError, naming the label, if the value is refused.
template <class Owner>
void edit_parameter(Scene& scene, const Id& id, const Parameter<Owner>& declared,
                    const ParameterValue& value);

/// Going by its name.
bool is_image_file(const std::filesystem::path& file);
std::vector<std::string_view> image_extensions();

/// Whether the item needs a file that is not loaded.
bool lacks_its_file(const Mesh& mesh);
bool lacks_its_file(const Texture& texture);
bool lacks_its_file(const Environment& environment);

} // namespace raystack
