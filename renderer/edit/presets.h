#pragma once

#include "scene/scene.h"

#include <string_view>

namespace raystack {

/// A starting point for a material.
struct Preset {
    std::string_view name;
    std::optional<Color> base_color; ///< none for a finish that comes in any colour
    float metallic = 0;
    float roughness = 0.5F;
    float specular = 1;
    float transmission = 0;
    float emission = 0; ///< radiance, in white
};

const std::vector<Preset>& presets();

/// Sets how the material scatters and emits. Its name, alpha and textures stay.
void apply_preset(Material& material, const Preset& preset);

} // namespace raystack
