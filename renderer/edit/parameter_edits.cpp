#include "edit/parameter_edits.h"

#include "edit/nodes.h"
#include "scene/kernel_choice.h"
#include "support/file.h"

namespace raystack {
namespace {

void use_file(Environment& environment) {
    if (environment.file.empty()) {
        if (environment.type == EnvironmentType::Image) environment.type = EnvironmentType::Uniform;
        return;
    }
    environment.type = EnvironmentType::Image;
    // Either would keep the image dark.
    if (is_zero(environment.color)) environment.color = {1, 1, 1};
    if (environment.strength == 0) environment.strength = 1;
}

void use_file(Mesh& mesh) {
    if (!mesh.file.empty()) mesh.shape = Shape::File;
}

void use_file(Texture& texture) {
    if (texture.file.empty())
        throw InputError("a texture needs a file; to do without, choose None in its slot");
    texture.index = is_image_file(texture.file) ? -1 : std::max(texture.index, 0);
}

} // namespace

template <class Owner>
void edit_parameter(Scene& scene, const Id& id, const Parameter<Owner>& declared,
                    const ParameterValue& value) {
    if (const auto objection = declared.objection(value))
        throw InputError(std::string(declared.label) + " " + *objection);
    if (std::is_same_v<Owner, Node> && declared.key == "parent") {
        reparent_nodes(scene, {&id, 1}, std::get<Id>(value));
        return;
    }
    Owner& owner = part_of<Owner>(scene, id);
    declared.assign(owner, value);
    if (declared.type != ValueType::Path) return;
    if constexpr (std::is_same_v<Owner, Kernel>)
        use_kernel(scene, owner.file);
    else if constexpr (requires { owner.file; })
        use_file(owner);
}

template void edit_parameter(Scene&, const Id&, const Parameter<Settings>&, const ParameterValue&);
template void edit_parameter(Scene&, const Id&, const Parameter<Environment>&, const ParameterValue&);
template void edit_parameter(Scene&, const Id&, const Parameter<Kernel>&, const ParameterValue&);
template void edit_parameter(Scene&, const Id&, const Parameter<Texture>&, const ParameterValue&);
template void edit_parameter(Scene&, const Id&, const Parameter<Material>&, const ParameterValue&);
template void edit_parameter(Scene&, const Id&, const Parameter<Mesh>&, const ParameterValue&);
template void edit_parameter(Scene&, const Id&, const Parameter<Node>&, const ParameterValue&);
template void edit_parameter(Scene&, const Id&, const Parameter<Transform>&, const ParameterValue&);
template void edit_parameter(Scene&, const Id&, const Parameter<Light>&, const ParameterValue&);
template void edit_parameter(Scene&, const Id&, const Parameter<Camera>&, const ParameterValue&);

std::vector<std::string_view> image_extensions() {
    return {".png", ".jpg", ".jpeg", ".exr", ".hdr", ".pfm", ".tga", ".bmp"};
}

bool is_image_file(const std::filesystem::path& file) {
    const std::string extension = extension_of(file);
    return std::ranges::count(image_extensions(), std::string_view(extension)) != 0;
}

bool lacks_its_file(const Mesh& mesh) {
    return mesh.shape == Shape::File && !mesh.asset;
}

bool lacks_its_file(const Texture& texture) {
    return !texture.file.empty() && !texture.asset;
}

bool lacks_its_file(const Environment& environment) {
    return environment.type == EnvironmentType::Image && !environment.file.empty() && !environment.asset;
}

} // namespace raystack
