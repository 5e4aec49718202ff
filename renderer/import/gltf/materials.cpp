#include "import/gltf/materials.h"

#include <glm/trigonometric.hpp>

namespace raystack::gltf {
namespace {

float element(const std::vector<double>& values, std::size_t index, float fallback) {
    return index < values.size() ? static_cast<float>(values[index]) : fallback;
}

Color color_of(const std::vector<double>& values, float fallback) {
    return {element(values, 0, fallback), element(values, 1, fallback), element(values, 2, fallback)};
}

Wrap wrap_of(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

class MaterialReader {
public:
    MaterialReader(const Document& document, const tinygltf::Material& source, ModelBuilder& builder)
        : document_(document), source_(source), builder_(builder) {}

    Material read() {
        // A specular-glossiness texture has no equivalent here, so the file's own fallback is better.
        const Json legacy = extension("pbrSpecularGlossiness");
        const bool has_fallback = source_.pbrMetallicRoughness.metallicRoughnessTexture.index >= 0;
        if (legacy && !(legacy["specularGlossinessTexture"] && has_fallback))
            read_specular_glossiness(legacy);
        else
            read_metallic_roughness();
        read_common();
        read_dielectric();
        if (extension("unlit")) {
            builder_.warn("unlit materials are imported as Lambertian");
            material_.metallic = material_.specular = material_.transmission = 0;
        }
        return material_;
    }

private:
    Json extension(const std::string& name) const { return {source_.extensions, "KHR_materials_" + name}; }

    void read_metallic_roughness() {
        const tinygltf::PbrMetallicRoughness& pbr = source_.pbrMetallicRoughness;
        material_.base_color = color_of(pbr.baseColorFactor, 1);
        material_.alpha = element(pbr.baseColorFactor, 3, 1);
        material_.metallic = static_cast<float>(pbr.metallicFactor);
        material_.roughness = static_cast<float>(pbr.roughnessFactor);
        material_.base_color_texture = texture(pbr.baseColorTexture);
        material_.roughness_texture = material_.metallic_texture = texture(pbr.metallicRoughnessTexture);
    }

    /// Reflectance beyond a dielectric's 4% becomes metal, in its share of all the light reflected.
    void read_specular_glossiness(const Json& legacy) {
        constexpr float dielectric = 0.04F;
        const Color diffuse = legacy["diffuseFactor"].color(1);
        material_.base_color = diffuse;
        material_.alpha = legacy["diffuseFactor"].element(3, 1);
        material_.base_color_texture = texture(legacy["diffuseTexture"]);
        if (legacy["specularGlossinessTexture"]) return builder_.leave_out("specular-glossiness textures");

        const Color specular = legacy["specularFactor"].color(1);
        const float strongest = max_component(specular);
        material_.roughness = 1 - legacy["glossinessFactor"].number(1);
        material_.specular = minimum(strongest / dielectric, 1.0F);
        if (strongest <= dielectric) return;
        const Color metal = maximum(specular - splat(dielectric), splat(0));
        const Color matte = diffuse * (1 - strongest);
        material_.metallic = max_component(metal) / (max_component(metal) + max_component(matte));
        material_.base_color = minimum((metal + matte) / (1 - dielectric), splat(1));
    }

    void read_common() {
        material_.name = source_.name;
        material_.double_sided = source_.doubleSided;
        material_.emission = color_of(source_.emissiveFactor, 0);
        material_.emission_strength = extension("emissive_strength")["emissiveStrength"].number(1);
        material_.emission_texture = texture(source_.emissiveTexture);
        material_.normal_texture = texture(source_.normalTexture);
        material_.normal_scale = static_cast<float>(source_.normalTexture.scale);
        material_.alpha_cutoff = static_cast<float>(source_.alphaCutoff);
        if (source_.alphaMode == "MASK") material_.alpha_mode = AlphaMode::Mask;
        if (source_.alphaMode == "BLEND") material_.alpha_mode = AlphaMode::Blend;
        if (material_.alpha_mode == AlphaMode::Opaque) material_.alpha = 1;
        if (source_.occlusionTexture.index >= 0)
            builder_.leave_out("occlusion textures (occlusion is traced)");
    }

    void read_dielectric() {
        const Json specular = extension("specular");
        const Color tint = specular["specularColorFactor"].color(1);
        material_.specular *= specular["specularFactor"].number(1) * minimum(max_component(tint), 1.0F);
        if (tint != splat(minimum(tint.x, 1.0F))) builder_.leave_out("specular colour");
        if (specular["specularTexture"] || specular["specularColorTexture"])
            builder_.leave_out("specular textures");

        material_.ior = extension("ior")["ior"].number(1.5F);
        if (material_.ior == 0) material_.ior = std::numeric_limits<float>::max(); // the format's infinity

        const Json transmission = extension("transmission");
        const Json volume = extension("volume");
        material_.transmission = transmission["transmissionFactor"].number(0);
        material_.transmission_texture = texture(transmission["transmissionTexture"]);
        material_.thin_walled = volume["thicknessFactor"].number(0) <= 0;
        if (volume["attenuationDistance"] && volume["attenuationColor"].color(1) != splat(1))
            builder_.leave_out("volume attenuation");
    }

    template <class Info>
    Id texture(const Info& info) {
        return texture(info.index, info.texCoord, Json(info.extensions, "KHR_texture_transform"));
    }

    Id texture(const Json& info) {
        return texture(info["index"].integer(-1), info["texCoord"].integer(0),
                       info["extensions"]["KHR_texture_transform"]);
    }

    Id texture(int index, int uv_set, const Json& transform) {
        if (index < 0) return {};
        const tinygltf::Texture& source = item_at(document_.textures, index, "texture");
        const tinygltf::Image* image =
            source.source < 0 ? nullptr : &item_at(document_.images, source.source, "image");
        if (image == nullptr) {
            builder_.leave_out("textures without an image of a supported type");
            return {};
        }

        Texture result{.name = source.name.empty() ? image->name : source.name};
        if (image->uri.empty()) {
            result.file = builder_.file();
            result.index = source.source;
        } else {
            result.file = find_uri(builder_.file().parent_path(), image->uri);
        }
        if (source.sampler >= 0) {
            const tinygltf::Sampler& sampler = item_at(document_.samplers, source.sampler, "sampler");
            result.wrap_u = wrap_of(sampler.wrapS);
            result.wrap_v = wrap_of(sampler.wrapT);
            if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) result.filter = Filter::Nearest;
        }
        result.uv_set = transform["texCoord"].integer(uv_set);
        result.offset = {transform["offset"].element(0, 0), transform["offset"].element(1, 0)};
        result.rotation = glm::degrees(transform["rotation"].number(0));
        result.scale = {transform["scale"].element(0, 1), transform["scale"].element(1, 1)};
        return builder_.add_texture(std::move(result));
    }

    const Document& document_;
    const tinygltf::Material& source_;
    ModelBuilder& builder_;
    Material material_;
};

} // namespace

Material read_material(const Document& document, const tinygltf::Material& source, ModelBuilder& builder) {
    return MaterialReader(document, source, builder).read();
}

} // namespace raystack::gltf
