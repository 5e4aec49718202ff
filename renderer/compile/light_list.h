#pragma once

#include "compile/extent.h"
#include "compile/light_tree.h"
#include "compile/memory.h"

#include <raystack/kernel/scene_view.h>

#include <span>

namespace raystack {

/// Gathers everything that shines, and decides how often each is sampled. Each `add` returns the light's
/// index, or -1 if it is dark.
class LightList {
public:
    /// `bounds` is the scene's, for weighing distant lights against near ones.
    explicit LightList(const Box& bounds);

    /// Nothing if it is an area light that is scaled flat, or that reaches too far.
    std::optional<int> add_lamp(const Node& node, const glm::dmat4& to_world);

    /// `luminances` has the emission of each of the object's material slots.
    int add_emitter(const Object& object, std::size_t instance, std::span<const double> luminances,
                    bool double_sided);

    int add_environment(double mean_luminance, bool is_even);

    /// Fills in the scene's lights, and returns their names.
    std::vector<std::string> place(Arena& arena, kernel::SceneView& scene) &&;

private:
    int add(const kernel::LightView& light, double power, const std::string& name, const Glow& glow = {});
    void place_choice(Arena& arena, kernel::SceneView& scene);

    int even_sky_ = -1;
    double cross_section_; ///< of the sphere around the scene
    std::vector<kernel::LightView> lights_;
    std::vector<double> powers_;
    std::vector<TreeLight> near_; ///< all but the sky and directional lamps
    std::vector<std::string> names_;
    std::vector<float> triangle_cdfs_; ///< of all the lights made of triangles, in their order
};

} // namespace raystack
