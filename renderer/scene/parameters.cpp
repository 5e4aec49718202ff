// Each entry gives the member, its key and label, what a change invalidates, and the help; then its choices,
// or its range and unit; then how a form shows it. Keys and choice names are the scene format's: add to them,
// and change none.
#include "scene/parameters.h"

#include "scene/field.h"
#include "scene/limits.h"

namespace raystack {

using enum Invalidates;

// clang-format off
namespace {

bool may_branch(const Settings& settings) { return settings.integrator != Integrator::Path; }
bool may_bounce(const Settings& settings) { return settings.integrator != Integrator::Whitted; }
bool is_manual(const Settings& settings) { return !settings.auto_exposure; }
bool is_patterned(const Environment& environment) { return environment.type != EnvironmentType::Uniform; }
bool uses_alpha(const Material& material) { return material.alpha_mode != AlphaMode::Opaque; }
bool is_masked(const Material& material) { return material.alpha_mode == AlphaMode::Mask; }
bool has_normal_texture(const Material& material) { return !material.normal_texture.empty(); }
bool is_from_file(const Mesh& mesh) { return mesh.shape == Shape::File; }
bool is_cut(const Mesh& mesh) {
    return mesh.shape == Shape::Cylinder || mesh.shape == Shape::Torus || mesh.shape == Shape::Knot;
}
bool is_spot(const Light& light) { return light.type == LightType::Spot; }
bool is_lamp(const Light& light) { return light.type == LightType::Point || is_spot(light); }
bool is_area(const Light& light) { return light.type == LightType::Area; }
bool is_perspective(const Camera& camera) { return camera.projection == Projection::Perspective; }
bool is_orthographic(const Camera& camera) { return !is_perspective(camera); }
bool has_aperture(const Camera& camera) { return camera.aperture_radius > 0; }

} // namespace

template <>
const Parameters<Settings>& parameters() {
    static const auto table = declare<Settings>({
        Field(&Settings::width, "width", "Width", Shading, "Width of the image.")
              .from(1, limits::image_side).in("px").by(10).under("Image"),
        Field(&Settings::height, "height", "Height", Shading, "Height of the image.")
              .from(1, limits::image_side).in("px").by(10),
        Field(&Settings::spp, "spp", "Samples", Shading, "Samples in each pixel.").from(1, limits::samples)
              .by(8).under("Tracing"),
        Field(&Settings::depth, "depth", "Depth", Shading,
              "Most segments in a path: 1 shows emitters only, 2 adds direct light.").from(1, 1024),
        Field(&Settings::seed, "seed", "Seed", Shading, "Chooses the random numbers.").from(0, UINT32_MAX),
        Field(&Settings::stack, "stack", "Stack size", Shading,
              "Slots in the Whitted tracer's ray stack.").from(1, 64)
              .only_if(may_branch, "Only the Whitted tracer has a ray stack."),
        Field(&Settings::integrator, "integrator", "Integrator", Shading,
              "How light is traced. A kernel is an integrator of your own.", {"path", "whitted", "kernel"}),
        Field(&Settings::clamp, "clamp", "Clamp indirect", Shading,
              "Dims indirect light that is brighter than this, which hides fireflies and loses energy. "
              "0 is off.").from(0).by(1).only_if(may_bounce, "Only the path tracer has indirect light."),
        Field(&Settings::regularise, "regularise", "Regularise", Shading,
              "After a rough bounce, surfaces are at least this rough, which blurs caustics. 0 is off.")
              .from(0, 1).by(0.05).only_if(may_bounce, "Only the path tracer has caustics."),
        Field(&Settings::camera, "camera", "Camera", Shading,
              "The node to look through. If none, the first camera, or one that frames the scene.")
              .refers_to(ItemKind::Node).under("Image"),
        Field(&Settings::auto_exposure, "auto_exposure", "Automatic exposure", Display,
              "Takes the exposure from the picture.").under("Display"),
        Field(&Settings::exposure, "exposure", "Exposure", Display,
              "Brightens the display, unless the exposure is automatic.").in("stops")
              .by(0.5).only_if(is_manual, "The exposure is automatic."),
        Field(&Settings::tone_map, "tone_map", "Tone map", Display,
              "How bright values are fitted to the display.", {"none", "reinhard", "filmic"}),
        Field(&Settings::region_min, "region_min", "Region from", Shading,
              "Top left of the part that is rendered, in fractions of the image.").from(0, 1)
              .by(0.05).under("Region"),
        Field(&Settings::region_max, "region_max", "Region to", Shading,
              "Bottom right of the part that is rendered, in fractions of the image.").from(0, 1).by(0.05),
    });
    return table;
}

template <>
const Parameters<Kernel>& parameters() {
    static const auto table = declare<Kernel>({
        Field(&Kernel::file, "file", "File", Shading, "The .cu file that defines your integrator.")
              .names(FileKind::Source).under("Build"),
        Field(&Kernel::arithmetic, "arithmetic", "Arithmetic", Shading,
              "Strict gives the same bits on every device. Fused joins multiplications to additions, as nvcc "
              "does by default. Fast is fast-math.", {"strict", "fused", "fast"}),
        Field(&Kernel::debug, "debug", "Debug build", Shading, "Compiles the integrator without optimising."),
        Field(&Kernel::time_limit, "time_limit", "Time limit", Shading,
              "A sample that takes longer is stopped as an endless loop.").from(0.25, 3600).in("s").by(1),
    });
    return table;
}

template <>
const Parameters<Environment>& parameters() {
    static const auto table = declare<Environment>({
        Field(&Environment::type, "type", "Type", Shading,
              "One colour all round, the built-in sky, or an image.", {"uniform", "sky", "image"})
              .under("Environment"),
        Field(&Environment::color, "color", "Colour", Shading, "Multiplies the light.").rgb().from(0),
        Field(&Environment::strength, "strength", "Strength", Shading, "Multiplies the colour.").from(0),
        Field(&Environment::rotation, "rotation", "Rotation", Shading,
              "Turns the sky or image about +Y.").degrees()
              .only_if(is_patterned, "A uniform environment is the same all round."),
        Field(&Environment::file, "file", "Image", Shading,
              "A latitude-longitude image, used when the type is image."),
    });
    return table;
}

template <>
const Parameters<Texture>& parameters() {
    static const auto table = declare<Texture>({
        Field(&Texture::name, "name", "Name", Display, "Shown in place of the id.").under("Texture"),
        Field(&Texture::file, "file", "File", Shading, "An image, or a model file that embeds one.")
              .names(FileKind::ImageOrModel),
        Field(&Texture::index, "index", "Index", Shading,
              "Which of a model file's images; -1 for an image file.").from(-1, INT32_MAX),
        Field(&Texture::wrap_u, "wrap_u", "Wrap U", Shading,
              "What lies left and right of the image.", {"repeat", "clamp", "mirror"}),
        Field(&Texture::wrap_v, "wrap_v", "Wrap V", Shading,
              "What lies above and below the image.", {"repeat", "clamp", "mirror"}),
        Field(&Texture::filter, "filter", "Filter", Shading,
              "Whether neighbouring texels are blended.", {"linear", "nearest"}),
        Field(&Texture::uv_set, "uv_set", "UV set", Shading, "Which of the mesh's UVs to use.").from(0, 1),
        Field(&Texture::offset, "offset", "Offset", Shading, "Moves the UVs, after scale and rotation."),
        Field(&Texture::rotation, "rotation", "Rotation", Shading,
              "Turns the UVs, after scale.").degrees(),
        Field(&Texture::scale, "scale", "Scale", Shading, "Multiplies the UVs."),
    });
    return table;
}

template <>
const Parameters<Material>& parameters() {
    static const auto table = declare<Material>({
        Field(&Material::name, "name", "Name", Display, "Shown in place of the id."),
        Field(&Material::base_color, "base_color", "Base colour", Shading,
              "Diffuse albedo, or the tint of metal and glass.").rgb().from(0, 1).under("Surface"),
        Field(&Material::metallic, "metallic", "Metallic", Shading,
              "0 is a dielectric, 1 a metal.").from(0, 1),
        Field(&Material::roughness, "roughness", "Roughness", Shading,
              "0 is polished, 1 is matt.").from(0, 1),
        Field(&Material::specular, "specular", "Specular", Shading,
              "Scales a dielectric's reflection; 0 with metallic 0 is exactly Lambertian.").from(0, 1),
        Field(&Material::ior, "ior", "IOR", Shading, "Index of refraction.").from(1, 10),
        Field(&Material::transmission, "transmission", "Transmission", Shading,
              "0 is opaque, 1 is glass.").from(0, 1),
        Field(&Material::thin_walled, "thin_walled", "Thin-walled", Shading, "Light passes without bending."),
        Field(&Material::emission, "emission", "Emission", Shading,
              "Radiance that the front emits.").rgb().from(0).under("Emission"),
        Field(&Material::emission_strength, "emission_strength", "Emission strength", Shading,
              "Multiplies the emission.").from(0),
        Field(&Material::double_sided, "double_sided", "Double-sided", Shading,
              "The back emits too. Both sides always scatter."),
        Field(&Material::alpha_mode, "alpha_mode", "Alpha mode", Shading,
              "Whether alpha is ignored, cuts holes, or is the chance of a hit.",
              {"opaque", "mask", "blend"}).under("Alpha"),
        Field(&Material::alpha, "alpha", "Alpha", Shading, "How much of the surface is there.").from(0, 1)
              .only_if(uses_alpha, "The alpha mode is opaque."),
        Field(&Material::alpha_cutoff, "alpha_cutoff", "Alpha cutoff", Shading,
              "A mask has holes where alpha is below this.").from(0)
              .only_if(is_masked, "Only the alpha mode mask has a cutoff."),
        Field(&Material::normal_scale, "normal_scale", "Normal strength", Shading,
              "Scales the tilt that the normal texture gives.")
              .under("Surface").only_if(has_normal_texture, "The material has no normal texture."),
        Field(&Material::base_color_texture, "base_color_texture", "Base colour texture", Shading,
              "Multiplies base colour (sRGB) and alpha.").refers_to(ItemKind::Texture).under("Textures"),
        Field(&Material::roughness_texture, "roughness_texture", "Roughness texture", Shading,
              "Its green multiplies roughness.").refers_to(ItemKind::Texture),
        Field(&Material::metallic_texture, "metallic_texture", "Metallic texture", Shading,
              "Its blue multiplies metallic.").refers_to(ItemKind::Texture),
        Field(&Material::transmission_texture, "transmission_texture", "Transmission texture", Shading,
              "Its red multiplies transmission.").refers_to(ItemKind::Texture),
        Field(&Material::normal_texture, "normal_texture", "Normal texture", Shading,
              "Tangent-space normals, green towards the top of the image.").refers_to(ItemKind::Texture),
        Field(&Material::emission_texture, "emission_texture", "Emission texture", Shading,
              "Multiplies emission (sRGB).").refers_to(ItemKind::Texture),
        Field(&Material::alpha_texture, "alpha_texture", "Alpha texture", Shading,
              "Its alpha, or its green if it has none, multiplies alpha.").refers_to(ItemKind::Texture),
    });
    return table;
}

template <>
const Parameters<Mesh>& parameters() {
    static const auto table = declare<Mesh>({
        Field(&Mesh::name, "name", "Name", Display, "Shown in place of the id.").under("Mesh"),
        Field(&Mesh::shape, "shape", "Shape", Geometry,
              "A mesh from a file, or a built-in shape.",
              {"file", "sphere", "box", "plane", "cylinder", "torus", "knot"}),
        Field(&Mesh::file, "file", "File", Geometry, "A model file, used when the shape is file.")
              .names(FileKind::Model),
        Field(&Mesh::index, "index", "Index", Geometry, "Which of that file's meshes.").from(0, INT32_MAX)
              .only_if(is_from_file, "The mesh is a built-in shape."),
        Field(&Mesh::segments, "segments", "Segments", Geometry,
              "How finely a cylinder, torus or knot is cut.").from(3, 2048)
              .by(4).only_if(is_cut, "Only a cylinder, torus or knot has segments."),
    });
    return table;
}

template <>
const Parameters<Node>& parameters() {
    static const auto table = declare<Node>({
        Field(&Node::name, "name", "Name", Display, "Shown in place of the id."),
        Field(&Node::parent, "parent", "Parent", Placement,
              "The node that this one moves with.").refers_to(ItemKind::Node),
        Field(&Node::visible, "visible", "Visible", Placement, "Off hides the node and its descendants."),
        Field(&Node::mesh, "mesh", "Mesh", Placement,
              "The geometry that stands here.").refers_to(ItemKind::Mesh),
        Field(&Node::materials, "materials", "Materials", Shading,
              "One for each slot of the mesh. A slot without one gets the default material.")
              .refers_to(ItemKind::Material),
    });
    return table;
}

template <>
const Parameters<Transform>& parameters() {
    static const auto table = declare<Transform>({
        Field(&Transform::translation, "translation", "Position", Placement,
              "Relative to the parent.").in("m").under("Transform"),
        Field(&Transform::rotation, "rotation", "Rotation", Placement,
              "About X, then Y, then Z.").degrees(),
        Field(&Transform::scale, "scale", "Scale", Placement, "Along each axis; a negative one mirrors."),
        Field(&Transform::shear, "shear", "Shear", Placement, "Of x by y, x by z, and y by z."),
    });
    return table;
}

template <>
const Parameters<Light>& parameters() {
    static const auto table = declare<Light>({
        Field(&Light::type, "type", "Type", Shading,
              "All but a point light shine along the node's -Z.", {"point", "spot", "directional", "area"})
              .under("Light"),
        Field(&Light::color, "color", "Colour", Shading, "Multiplies the intensity.").rgb().from(0),
        Field(&Light::intensity, "intensity", "Intensity", Shading,
              "Candela (along the axis of an area light), or lux for a directional light.").from(0),
        Field(&Light::inner_angle, "inner_angle", "Inner angle", Shading,
              "From the axis to where a spot starts to fade.").from(0, 180).degrees()
              .only_if(is_spot, "Only a spot has a cone."),
        Field(&Light::outer_angle, "outer_angle", "Outer angle", Shading,
              "From the axis to where a spot is dark.").from(0, 180).degrees()
              .only_if(is_spot, "Only a spot has a cone."),
        Field(&Light::radius, "radius", "Radius", Shading,
              "Makes a point or spot lamp a sphere, which softens its shadows.").from(0).in("m")
              .only_if(is_lamp, "Only a point or spot lamp has a radius."),
        Field(&Light::size, "size", "Size", Shading,
              "An area light's width and height, before the node's scale.").above(0).in("m")
              .only_if(is_area, "Only an area light has a size."),
    });
    return table;
}

template <>
const Parameters<Camera>& parameters() {
    static const auto table = declare<Camera>({
        Field(&Camera::projection, "projection", "Projection", Shading,
              "Whether rays fan out or run parallel.", {"perspective", "orthographic"}).under("Camera"),
        Field(&Camera::fov, "fov", "Field of view", Shading,
              "Vertical angle of a perspective view.").above(0, 180).degrees()
              .only_if(is_perspective, "The projection is orthographic."),
        Field(&Camera::height, "height", "Height", Shading,
              "Height of an orthographic view.").above(0).in("m")
              .only_if(is_orthographic, "The projection is perspective."),
        Field(&Camera::aperture_radius, "aperture_radius", "Aperture radius", Shading,
              "Blurs what is out of focus; 0 is a pinhole.").from(0).in("m").by(0.01),
        Field(&Camera::focus_distance, "focus_distance", "Focus distance", Shading,
              "Along the axis, to the plane that is sharp.").above(0).in("m")
              .only_if(has_aperture, "With an aperture radius of 0, everything is sharp."),
    });
    return table;
}
// clang-format on

} // namespace raystack
