#include "compile/materials.h"

#include "compile/texels.h"

#include <raystack/kernel/fresnel.h>
#include <raystack/math/trigonometry.h>

#include <map>

namespace raystack {
namespace {

kernel::Edge edge_of(Wrap wrap) {
    if (wrap == Wrap::Repeat) return kernel::Edge::Repeat;
    return wrap == Wrap::Clamp ? kernel::Edge::Clamp : kernel::Edge::Mirror;
}

kernel::Coverage coverage_of(AlphaMode mode) {
    if (mode == AlphaMode::Opaque) return kernel::Coverage::Opaque;
    return mode == AlphaMode::Mask ? kernel::Coverage::Mask : kernel::Coverage::Blend;
}

/// Two views of each texture that has an image: as linear data, and as sRGB colour.
class TextureTable {
public:
    TextureTable(const Scene& scene, AssetCache& assets, Arena& arena) {
        std::map<TexelFormat, const float*> decoders{{TexelFormat::Float, nullptr}};
        std::vector<kernel::TextureView> views;
        for (const Texture& texture : scene.textures) {
            if (!texture.asset) continue;
            const std::shared_ptr<const ResidentImage> image = assets.image(texture.asset);
            arena.keep(image);
            const TexelFormat format = texture.asset->data.format;
            if (!decoders.contains(format)) decoders[format] = arena.add(srgb_table(format));

            indices_[texture.id] = views.size();
            kernel::TextureView view = with_lookup(image->view, texture);
            views.push_back(view);
            view.decode = decoders[format];
            views.push_back(view);
        }
        placed_ = arena.add(std::move(views));
    }

    const kernel::TextureView* data(const Id& id) const { return find(id, 0); }
    const kernel::TextureView* color(const Id& id) const { return find(id, 1); }

private:
    static kernel::TextureView with_lookup(kernel::TextureView view, const Texture& texture) {
        view.edge_u = edge_of(texture.wrap_u);
        view.edge_v = edge_of(texture.wrap_v);
        view.nearest = texture.filter == Filter::Nearest;
        view.uv_set = texture.uv_set;
        const auto [sine, cosine] = sine_cosine(texture.rotation / 360);
        view.to_u = {cosine * texture.scale.x, sine * texture.scale.y, texture.offset.x};
        view.to_v = {-sine * texture.scale.x, cosine * texture.scale.y, texture.offset.y};
        return view;
    }

    const kernel::TextureView* find(const Id& id, std::size_t which) const {
        const auto found = indices_.find(id);
        return found == indices_.end() ? nullptr : placed_ + found->second + which;
    }

    std::unordered_map<std::string_view, std::size_t> indices_;
    const kernel::TextureView* placed_ = nullptr;
};

kernel::MaterialView view_of(const Material& material, std::size_t index, const TextureTable& textures) {
    kernel::MaterialView view{.inputs = {material.base_color, material.metallic, material.roughness,
                                         material.specular, material.ior, material.transmission,
                                         mean_fresnel(material.ior), material.thin_walled},
                              .emission = material.emission * material.emission_strength,
                              .double_sided = material.double_sided,
                              .index = static_cast<U32>(index),
                              .coverage = coverage_of(material.alpha_mode),
                              .alpha = material.alpha,
                              .alpha_cutoff = material.alpha_cutoff,
                              .normal_scale = material.normal_scale,
                              .base_color_texture = textures.color(material.base_color_texture),
                              .roughness_texture = textures.data(material.roughness_texture),
                              .metallic_texture = textures.data(material.metallic_texture),
                              .transmission_texture = textures.data(material.transmission_texture),
                              .normal_texture = textures.data(material.normal_texture),
                              .emission_texture = textures.color(material.emission_texture),
                              .alpha_texture = textures.data(material.alpha_texture)};
    // The factor is mostly white, and without its image would make the whole object a lamp.
    if (!material.emission_texture.empty() && view.emission_texture == nullptr) view.emission = {};
    view.textured = view.base_color_texture != nullptr || view.roughness_texture != nullptr ||
                    view.metallic_texture != nullptr || view.transmission_texture != nullptr;
    return view;
}

} // namespace

float mean_fresnel(float ior) {
    constexpr int steps = 128;
    float sum = 0;
    for (int step = 0; step < steps; ++step) {
        const float cosine = (static_cast<float>(step) + 0.5F) / steps;
        sum += fresnel_dielectric(cosine, ior) * cosine;
    }
    return 2 * sum / steps;
}

std::size_t MaterialTable::index_for(const Node& node, std::size_t slot) const {
    const auto found = slot < node.materials.size() ? indices.find(node.materials[slot]) : indices.end();
    return found == indices.end() ? views.size() - 1 : found->second;
}

MaterialTable compile_materials(const Scene& scene, AssetCache& assets, Arena& arena) {
    const TextureTable textures(scene, assets, arena);
    MaterialTable table;
    for (const Material& material : scene.materials) {
        table.indices[material.id] = table.views.size();
        table.views.push_back(view_of(material, table.views.size(), textures));
    }
    table.views.push_back(view_of(Material{}, table.views.size(), textures));
    table.placed = arena.add(table.views);
    return table;
}

} // namespace raystack
