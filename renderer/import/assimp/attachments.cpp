#include "import/assimp/attachments.h"

#include "import/model_builder.h"

#include <assimp/version.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>
#include <span>

namespace raystack::assimp {
namespace {

/// FBX cameras face +X and its lights -Y; in Collada both face -Z, and a light has no up.
glm::dmat4 facing(const aiVector3D& direction, const aiVector3D& up) {
    const glm::dvec3 z(-direction.x, -direction.y, -direction.z);
    if (z == glm::dvec3(0, 0, 1)) return glm::dmat4(1);
    const glm::dvec3 y(up.x, up.y, up.z);
    return {glm::dmat3(glm::cross(y, z), y, z)};
}

Camera fbx_camera(const aiCamera& source, ModelBuilder& builder) {
    const bool halved = aiGetVersionMajor() > 5 || aiGetVersionMinor() >= 3;
    if (!halved && source.mHorizontalFOV == AI_DEG_TO_RAD(1.0F)) { // how 5.2 says that there was none
        builder.leave_out("the angle of a camera that gives only a focal length");
        return {};
    }
    return {.fov = vertical_fov(source.mHorizontalFOV * (halved ? 2.0 : 1.0), source.mAspect)};
}

Camera collada_camera(const aiCamera& source, const aiNode& node, const std::vector<Camera>& cameras) {
    const auto index = static_cast<std::size_t>(to_int(source.mClipPlaneNear));
    Camera camera = index < cameras.size() ? cameras[index] : Camera{};
    if (camera.projection == Projection::Orthographic) {
        aiVector3D height(0, camera.height, 0); // in the file's unit, which is a scale on the root
        for (const aiNode* step = &node; step != nullptr; step = step->mParent)
            height = aiMatrix3x3(step->mTransformation) * height;
        camera.height = height.Length();
    }
    return camera;
}

std::optional<Light> convert(const aiLight& source, AssimpFormat format, ModelBuilder& builder) {
    const Color color{source.mColorDiffuse.r, source.mColorDiffuse.g, source.mColorDiffuse.b};
    const float intensity = max_component(color);
    Light light{.color = intensity > 0 ? color / intensity : Color{1, 1, 1}, .intensity = intensity};
    if ((source.mType == aiLightSource_POINT || source.mType == aiLightSource_SPOT) &&
        source.mAttenuationQuadratic == 0)
        builder.warn("lights fall off with the square of distance, though the file says otherwise");
    switch (source.mType) {
    case aiLightSource_POINT: return light;
    case aiLightSource_DIRECTIONAL: light.type = LightType::Directional; return light;
    case aiLightSource_SPOT: break;
    default:
        builder.leave_out(source.mType == aiLightSource_AMBIENT ? "ambient lights"
                                                                : "area and volume lights");
        return std::nullopt;
    }

    // Both formats give whole cones. Collada has only one, and Assimp's outer cone is a guess.
    light.type = LightType::Spot;
    const float first = glm::degrees(source.mAngleInnerCone) / 2;
    light.outer_angle = format == AssimpFormat::Fbx ? glm::degrees(source.mAngleOuterCone) / 2 : first;
    light.inner_angle = format == AssimpFormat::Fbx ? minimum(first, light.outer_angle) : 0.85F * first;
    return light;
}

/// Pairs cameras or lights with nodes. Only a name ties them, so those of one name are dealt out in order.
template <class Item>
std::vector<std::pair<const Item*, const aiNode*>> with_nodes(std::span<Item* const> items,
                                                              const std::vector<const aiNode*>& nodes) {
    std::map<std::string_view, std::pair<std::vector<const Item*>, std::vector<const aiNode*>>> groups;
    for (const Item* item : items) groups[item->mName.C_Str()].first.push_back(item);
    for (const aiNode* node : nodes)
        if (const auto group = groups.find(node->mName.C_Str()); group != groups.end())
            group->second.second.push_back(node);

    std::vector<std::pair<const Item*, const aiNode*>> pairs;
    for (auto& [name, group] : groups) {
        auto& [named, holders] = group;
        // With nodes to spare, a group or a mesh of the same name is the less likely holder.
        for (std::size_t i = holders.size(); i-- > 0 && holders.size() > named.size();)
            if (holders[i]->mNumMeshes + holders[i]->mNumChildren > 0)
                holders.erase(holders.begin() + static_cast<std::ptrdiff_t>(i));
        for (std::size_t i = 0; i < named.size() && !holders.empty(); ++i)
            pairs.emplace_back(named[i], holders[i * holders.size() / named.size()]);
    }
    return pairs;
}

} // namespace

Attachments read_attachments(const aiScene& scene, const std::vector<const aiNode*>& nodes,
                             const Source& source, ModelBuilder& builder) {
    Attachments attachments;
    for (const auto& [camera, node] : with_nodes<aiCamera>({scene.mCameras, scene.mNumCameras}, nodes))
        attachments[node].push_back({.camera = source.format == AssimpFormat::Fbx
                                                   ? fbx_camera(*camera, builder)
                                                   : collada_camera(*camera, *node, source.collada_cameras),
                                     .to_node = facing(camera->mLookAt, camera->mUp)});
    for (const auto& [light, node] : with_nodes<aiLight>({scene.mLights, scene.mNumLights}, nodes))
        if (const std::optional<Light> converted = convert(*light, source.format, builder))
            attachments[node].push_back(
                {.light = converted, .to_node = facing(light->mDirection, light->mUp)});
    builder.inventory().cameras = scene.mNumCameras;
    builder.inventory().lights = scene.mNumLights;
    return attachments;
}

float vertical_fov(double horizontal, double aspect) {
    return static_cast<float>(glm::degrees(2 * std::atan(std::tan(horizontal / 2) / aspect)));
}

} // namespace raystack::assimp
