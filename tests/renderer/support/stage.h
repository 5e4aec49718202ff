// Small scenes, built in code, whose pictures can be worked out on paper.
#pragma once

#include "scene/transform.h"

namespace raystack::test {

/// Empty and black, 8 by 8 pixels.
Scene dark_stage(Integrator integrator = Integrator::Path);

Material lambertian(Color albedo);
/// Reflects nothing.
Material emitter(Color radiance);
Material metal(Color color, float roughness);
Material plastic(Color color, float roughness);
Material glass(float roughness, float ior = 1.5F);

/// The square from (-1, -1, 0) to (1, 1, 0), facing +Z, with one upright image on it.
MeshData quad();

/// Texels are RGBA, row by row from the top left.
TextureData byte_image(int width, const std::vector<std::uint8_t>& channels, bool has_alpha = false);
TextureData float_image(int width, const std::vector<Color>& texels);

// Each result is valid until the next addition.
Node& add_object(Scene& scene, Shape shape, const Material& material, const Transform& transform = {});
Node& add_object(Scene& scene, MeshData mesh, const Material& material, const Transform& transform = {});
Node& add_light(Scene& scene, const Light& light, Vec3 from, Vec3 at);
Id add_texture(Scene& scene, TextureData image, Texture lookup = {});

/// Replaces the camera.
void view(Scene& scene, const Camera& camera, Vec3 from, Vec3 at);
/// A view so narrow that every pixel is an independent estimate of the light along one line.
void view_line(Scene& scene, Vec3 from, Vec3 at);
/// A view that `quad()` fills exactly, from the front.
void view_quad(Scene& scene);

} // namespace raystack::test
