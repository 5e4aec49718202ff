#include "renderer/support/stage.h"

#include "scene/shapes.h"

#include <cstring>

namespace raystack::test {
namespace {

template <class Item>
Item& add_numbered(std::vector<Item>& items, Item item, const std::string& kind) {
    item.id = kind + std::to_string(items.size());
    return items.emplace_back(std::move(item));
}

Node& add_mesh(Scene& scene, const Mesh& mesh, const Material& material, const Transform& transform) {
    Node node{.transform = transform};
    node.mesh = add_numbered(scene.meshes, mesh, "mesh").id;
    node.materials.push_back(add_numbered(scene.materials, material, "material").id);
    return add_numbered(scene.nodes, node, "object");
}

} // namespace

Scene dark_stage(Integrator integrator) {
    return {.settings = {.width = 8, .height = 8, .spp = 16, .integrator = integrator},
            .environment = {.strength = 0}};
}

Material lambertian(Color albedo) {
    return {.base_color = albedo, .specular = 0};
}

Material emitter(Color radiance) {
    return {.base_color = {}, .specular = 0, .emission = radiance};
}

Material metal(Color color, float roughness) {
    return {.base_color = color, .metallic = 1, .roughness = roughness};
}

Material plastic(Color color, float roughness) {
    return {.base_color = color, .roughness = roughness};
}

Material glass(float roughness, float ior) {
    return {.base_color = splat(1), .roughness = roughness, .ior = ior, .transmission = 1};
}

MeshData quad() {
    MeshData mesh{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                  .triangles = {{0, 1, 2}, {0, 2, 3}}};
    mesh.uvs[0] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    return mesh;
}

TextureData byte_image(int width, const std::vector<std::uint8_t>& channels, bool has_alpha) {
    return {width, static_cast<int>(channels.size()) / 4 / width, TexelFormat::Byte, has_alpha, channels};
}

TextureData float_image(int width, const std::vector<Color>& texels) {
    TextureData image{width, static_cast<int>(texels.size()) / width, TexelFormat::Float};
    image.texels.resize(texels.size() * sizeof(Vec4));
    for (std::size_t i = 0; i < texels.size(); ++i) {
        const Vec4 texel = {texels[i].x, texels[i].y, texels[i].z, 1};
        std::memcpy(&image.texels[i * sizeof texel], &texel, sizeof texel);
    }
    return image;
}

Node& add_object(Scene& scene, Shape shape, const Material& material, const Transform& transform) {
    return add_mesh(scene, {.shape = shape, .asset = tessellate(shape, Mesh{}.segments)}, material,
                    transform);
}

Node& add_object(Scene& scene, MeshData mesh, const Material& material, const Transform& transform) {
    return add_mesh(scene, {.file = "/stage.obj", .asset = share(std::move(mesh))}, material, transform);
}

Node& add_light(Scene& scene, const Light& light, Vec3 from, Vec3 at) {
    return add_numbered(scene.nodes, {.transform = look_at(from, at, {0, 1, 0}), .light = light}, "light");
}

Id add_texture(Scene& scene, TextureData image, Texture lookup) {
    lookup.file = "/stage.png";
    lookup.asset = share(std::move(image));
    return add_numbered(scene.textures, std::move(lookup), "texture").id;
}

void view(Scene& scene, const Camera& camera, Vec3 from, Vec3 at) {
    const Node node{.transform = look_at(from, at, {0, 1, 0}), .camera = camera};
    scene.settings.camera = add_numbered(scene.nodes, node, "camera").id;
}

void view_line(Scene& scene, Vec3 from, Vec3 at) {
    view(scene, {.projection = Projection::Orthographic, .height = 1e-5F}, from, at);
}

void view_quad(Scene& scene) {
    view(scene, {.projection = Projection::Orthographic, .height = 2}, {0, 0, 1}, {});
}

} // namespace raystack::test
