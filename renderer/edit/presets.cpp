#include "edit/presets.h"

namespace raystack {

const std::vector<Preset>& presets() {
    static const std::vector<Preset> all{
        {.name = "Matte", .roughness = 1, .specular = 0},
        {.name = "Plastic", .roughness = 0.25F},
        {.name = "Glass", .base_color = Color{1, 1, 1}, .roughness = 0, .transmission = 1},
        {.name = "Frosted glass", .base_color = Color{1, 1, 1}, .roughness = 0.3F, .transmission = 1},
        {.name = "Mirror", .base_color = Color{1, 1, 1}, .metallic = 1, .roughness = 0},
        {.name = "Gold", .base_color = Color{1, 0.77F, 0.34F}, .metallic = 1, .roughness = 0.15F},
        {.name = "Copper", .base_color = Color{0.95F, 0.64F, 0.54F}, .metallic = 1, .roughness = 0.2F},
        {.name = "Brushed steel", .base_color = Color{0.56F, 0.57F, 0.58F}, .metallic = 1, .roughness = 0.4F},
        {.name = "Emitter", .base_color = Color{0, 0, 0}, .roughness = 1, .specular = 0, .emission = 10},
    };
    return all;
}

void apply_preset(Material& material, const Preset& preset) {
    const Material plain;
    const bool black = material.base_color == Color{0, 0, 0}; // as an emitter leaves it
    material.base_color = preset.base_color.value_or(black ? plain.base_color : material.base_color);
    material.metallic = preset.metallic;
    material.roughness = preset.roughness;
    material.specular = preset.specular;
    material.ior = plain.ior;
    material.transmission = preset.transmission;
    material.thin_walled = plain.thin_walled;
    material.emission = preset.emission > 0 ? Color{1, 1, 1} : plain.emission;
    material.emission_strength = preset.emission > 0 ? preset.emission : plain.emission_strength;
}

} // namespace raystack
