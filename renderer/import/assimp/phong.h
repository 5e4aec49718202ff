// What OBJ, FBX and Collada materials share: the Phong model, and UVs that start at the bottom left.
#pragma once

#include "scene/scene.h"

namespace raystack::assimp {

/// By alpha^2 = 2 / (exponent + 2) (Walter et al. 2007), with alpha the square of roughness.
inline float phong_roughness(float exponent) {
    return square_root(square_root(2 / (maximum(exponent, 0.0F) + 2)));
}

/// Exporters write 0.5 for an ordinary dielectric.
inline float phong_specular(Color highlight) {
    return clamped(2 * max_component(highlight), 0.0F, 1.0F);
}

/// Sets a scale and offset that were given for V pointing up.
inline void place_texture(Texture& texture, Vec2 scale, Vec2 offset) {
    texture.scale = scale;
    texture.offset = {offset.x, 1 - scale.y - offset.y};
}

} // namespace raystack::assimp
