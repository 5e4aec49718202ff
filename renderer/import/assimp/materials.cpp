#include "import/assimp/materials.h"

#include "import/assimp/phong.h"
#include "import/file_search.h"
#include "import/model_builder.h"

#include <array>
#include <cstdlib>
#include <span>

namespace raystack::assimp {
namespace {

// The three parameters after the material are what an AI_MATKEY macro stands for.
float number(const aiMaterial& material, const char* key, unsigned type, unsigned index, float fallback) {
    material.Get(key, type, index, fallback);
    return fallback;
}

Color color(const aiMaterial& material, const char* key, unsigned type, unsigned index, Color fallback) {
    aiColor4D value;
    return material.Get(key, type, index, value) == AI_SUCCESS ? Color{value.r, value.g, value.b} : fallback;
}

std::string name_of(const aiMaterial& material) {
    aiString name;
    material.Get(AI_MATKEY_NAME, name);
    return name.C_Str();
}

bool is_authored(const aiMaterial& material, AssimpFormat format) {
    const bool has_materials = format == AssimpFormat::Fbx || format == AssimpFormat::Collada;
    const bool made_up = name_of(material) == AI_DEFAULT_MATERIAL_NAME && material.mNumProperties <= 2;
    return has_materials && !made_up && name_of(material) != collada_stand_in;
}

/// Every image that the material names, in a slot that we use or not.
std::set<std::string> images_of(const aiMaterial& material) {
    std::set<std::string> files;
    for (const aiMaterialProperty* property : std::span(material.mProperties, material.mNumProperties)) {
        const std::string_view key = property->mKey.C_Str();
        aiString file;
        if ((key == _AI_MATKEY_TEXTURE_BASE || key.ends_with("|file")) &&
            material.Get(property->mKey.C_Str(), property->mSemantic, property->mIndex, file) == AI_SUCCESS)
            files.insert(file.C_Str());
    }
    return files;
}

Wrap wrap_of(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Mirror) return Wrap::Mirror;
    return mode == aiTextureMapMode_Wrap ? Wrap::Repeat : Wrap::Clamp;
}

void report_unused_textures(const aiMaterial& material, ModelBuilder& builder) {
    constexpr std::array<std::pair<aiTextureType, const char*>, 8> unused{{
        {aiTextureType_HEIGHT, "bump maps"},
        {aiTextureType_DISPLACEMENT, "displacement maps"},
        {aiTextureType_SPECULAR, "specular textures"},
        {aiTextureType_SHININESS, "shininess textures"},
        {aiTextureType_AMBIENT, "ambient textures"},
        {aiTextureType_LIGHTMAP, "light maps"},
        {aiTextureType_REFLECTION, "reflection maps"},
        {aiTextureType_AMBIENT_OCCLUSION, "occlusion textures (occlusion is traced)"},
    }};
    for (const auto& [type, feature] : unused)
        if (material.GetTextureCount(type) > 0) builder.leave_out(feature);
}

} // namespace

Materials::Materials(const aiScene& scene, const Source& source, ModelBuilder& builder)
    : scene_(scene), source_(source), builder_(builder) {
    std::set<std::string> images;
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        builder.inventory().materials += is_authored(*material, source.format) ? 1 : 0;
        images.merge(images_of(*material));
    }
    builder.inventory().textures += images.size();
}

Id Materials::id_for(const aiMesh& mesh) {
    const auto [entry, is_new] = ids_.try_emplace(mesh.mMaterialIndex);
    first_user_ = &mesh;
    if (is_new && mesh.mMaterialIndex < scene_.mNumMaterials)
        if (std::optional<Material> material = convert(*scene_.mMaterials[mesh.mMaterialIndex]))
            entry->second = builder_.add_material(std::move(*material));
    return entry->second.empty() ? builder_.add_plain_material(mesh.HasVertexColors(0)) : entry->second;
}

std::optional<Material> Materials::convert(const aiMaterial& source) {
    if (source_.format == AssimpFormat::Obj) {
        const auto& mtl = source_.obj_materials.at(std::strtoul(name_of(source).c_str(), nullptr, 10));
        return mtl ? std::optional(convert_mtl(*mtl, builder_)) : std::nullopt;
    }
    return is_authored(source, source_.format) ? std::optional(convert_authored(source)) : std::nullopt;
}

// In both FBX and Collada a texture takes the place of its colour.
Material Materials::convert_authored(const aiMaterial& source) {
    hold_embedded_images(source);
    report_unused_textures(source, builder_);
    constexpr Color white{1, 1, 1};
    Material material{.name = name_of(source)};
    material.base_color_texture = texture(source, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
    const Color diffuse = color(source, AI_MATKEY_COLOR_DIFFUSE, material.base_color);
    material.base_color =
        material.base_color_texture.empty() ? color(source, AI_MATKEY_BASE_COLOR, diffuse) : white;
    material.emission_texture = texture(source, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
    material.emission =
        material.emission_texture.empty() ? color(source, AI_MATKEY_COLOR_EMISSIVE, {}) : white;
    material.normal_texture = texture(source, {aiTextureType_NORMAL_CAMERA, aiTextureType_NORMALS});
    material.double_sided = number(source, AI_MATKEY_TWOSIDED, 0) != 0;
    read_reflection(source, material);

    material.alpha_texture = texture(source, {aiTextureType_OPACITY});
    if (material.alpha_texture.empty()) material.alpha = number(source, AI_MATKEY_OPACITY, 1);
    if (material.alpha <= 0) { // exporters disagree on which end of the scale is opaque
        builder_.warn("a wholly transparent material was taken to be opaque");
        material.alpha = 1;
    }
    if (material.alpha < 1 || !material.alpha_texture.empty()) material.alpha_mode = AlphaMode::Blend;
    return material;
}

void Materials::read_reflection(const aiMaterial& source, Material& material) {
    const auto shading = static_cast<int>(number(source, AI_MATKEY_SHADING_MODEL, aiShadingMode_Phong));
    const bool matte = shading == aiShadingMode_Gouraud || shading == aiShadingMode_NoShading;
    const Color highlight =
        color(source, AI_MATKEY_COLOR_SPECULAR, {}) * number(source, AI_MATKEY_SHININESS_STRENGTH, 1);
    material.specular = matte ? 0 : phong_specular(highlight);
    material.roughness = phong_roughness(number(source, AI_MATKEY_SHININESS, 30));

    // The physically based materials of Maya and 3ds Max.
    const float metallic =
        number(source, AI_MATKEY_METALLIC_FACTOR, number(source, "$raw.3dsMax|main|metalness", 0, 0, -1));
    if (metallic >= 0) {
        const bool glossiness = number(source, "$raw.3dsMax|main|useGlossiness", 0, 0, 0) == 1;
        const float roughness = number(source, "$raw.3dsMax|main|roughness", 0, 0,
                                       number(source, AI_MATKEY_ROUGHNESS_FACTOR, 0.5F));
        material.metallic = metallic;
        material.roughness = glossiness ? 1 - roughness : roughness;
        material.specular = 1;
    }
    material.metallic_texture = texture(source, {aiTextureType_METALNESS});
    material.roughness_texture = texture(source, {aiTextureType_DIFFUSE_ROUGHNESS});
    if (!material.metallic_texture.empty()) material.metallic = 1;
    if (!material.roughness_texture.empty()) material.roughness = 1;
}

void Materials::hold_embedded_images(const aiMaterial& source) {
    std::multimap<std::string_view, const aiTexture*> embedded;
    for (const std::string& file : images_of(source))
        if (const aiTexture* image = scene_.GetEmbeddedTexture(file.c_str()))
            embedded.emplace(image->mFilename.C_Str(), image);
    for (const auto& [name, image] : embedded) // these formats embed whole files, whose size is in mWidth
        if (!images_.contains(image))
            images_[image] =
                builder_.hold_image({reinterpret_cast<const char*>(image->pcData), image->mWidth});
}

Id Materials::texture(const aiMaterial& source, std::initializer_list<aiTextureType> types) {
    for (const aiTextureType type : types) {
        aiString file;
        unsigned uv_set = 0;
        std::array<aiTextureMapMode, 3> wrap{aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
        if (source.GetTexture(type, 0, &file, nullptr, &uv_set, nullptr, nullptr, wrap.data()) !=
                AI_SUCCESS ||
            file.length == 0)
            continue;
        if (source.GetTextureCount(type) > 1) builder_.leave_out("layers of a texture after the first");

        // Where Collada binds no set, Assimp guesses from a name such as "CHANNEL1".
        if (!first_user_->HasTextureCoords(uv_set)) uv_set = 0;

        Texture result{.file = find_file(builder_.file().parent_path(), file.C_Str()),
                       .wrap_u = wrap_of(wrap[0]),
                       .wrap_v = wrap_of(wrap[1]),
                       .uv_set = static_cast<int>(uv_set)};
        if (const auto image = images_.find(scene_.GetEmbeddedTexture(file.C_Str()));
            image != images_.end()) {
            result.name = result.file.stem().string();
            result.file = builder_.file();
            result.index = image->second;
        }
        aiUVTransform transform;
        source.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
        place_texture(result, {transform.mScaling.x, transform.mScaling.y},
                      {transform.mTranslation.x, transform.mTranslation.y});
        if (transform.mRotation != 0) builder_.leave_out("the rotation of textures");
        return builder_.add_texture(std::move(result));
    }
    return {};
}

} // namespace raystack::assimp
