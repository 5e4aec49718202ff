#include "compile/resident_scene.h"

#include "compile/camera.h"
#include "compile/instances.h"
#include "compile/light_list.h"
#include "compile/materials.h"
#include "compile/sky.h"

#include <fmt/core.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <unordered_set>

namespace raystack {
namespace {

/// Instances cost little, but light sampling keeps a table for each one that emits.
void require_few_enough_triangles(const Scene& scene, const std::vector<Object>& objects) {
    std::unordered_set<std::string_view> emitters;
    for (const Material& material : scene.materials)
        if (!is_zero(material.emission * material.emission_strength)) emitters.insert(material.id);
    std::uint64_t all = 0;
    std::uint64_t emissive = 0;
    for (const Object& object : objects) {
        if (object.mesh->shape == Shape::Sphere) continue;
        const std::size_t triangles = object.mesh->asset->data.triangles.size();
        all += triangles;
        if (std::ranges::any_of(object.node->materials, [&](const Id& id) { return emitters.contains(id); }))
            emissive += triangles;
    }
    limits::require(all, limits::instanced_triangles, "instanced triangles");
    limits::require(emissive, limits::emissive_triangles, "triangles of emissive objects");
}

class Compiler {
public:
    Compiler(const Scene& scene, AssetCache& assets, ResidentScene& result)
        : scene_(scene), assets_(assets), result_(result), view_(result.view),
          placements_(place_nodes(scene)) {}

    void run() {
        const Settings& settings = scene_.settings;
        view_.camera = compile_camera(scene_, placements_);
        view_.width = settings.width;
        view_.height = settings.height;
        view_.max_depth = settings.depth;
        view_.stack_limit = settings.stack;
        view_.seed = settings.seed;
        view_.indirect_limit = settings.clamp;
        view_.least_roughness = settings.regularise;

        std::vector<Instance> instances = make_instances();
        const Box bounds = place_trees(result_.arena, instances, view_.world);
        warn_if_far(bounds);
        LightList lights(bounds);
        place_instances(instances, lights);
        for (std::size_t i = 0; i < scene_.nodes.size(); ++i) {
            const Node& node = scene_.nodes[i];
            if (node.light && placements_[i].visible && !lights.add_lamp(node, placements_[i].to_world))
                leave_out(node);
        }
        add_environment(lights);
        result_.light_names = std::move(lights).place(result_.arena, view_);
    }

private:
    void leave_out(const Node& node) {
        result_.warnings.push_back(
            fmt::format("\"{}\" is left out: its scale is zero, or it reaches past {:g} m",
                        display_name(node), farthest_coordinate));
    }

    /// From here on a float's step is about a pixel of a view that frames the scene.
    void warn_if_far(const Box& bounds) {
        if (bounds.empty()) return;
        const float distance = max_component(absolute(bounds.centre()));
        if (distance > 0x1p13F * max_component(bounds.size()))
            result_.warnings.push_back(fmt::format(
                "the scene lies {:.3g} m from the origin, where detail below {:.1g} m is lost; move "
                "it closer before exporting",
                distance, distance * 0x1p-23F));
    }

    std::vector<Instance> make_instances() {
        const std::vector<Object> objects = visible_objects(scene_, placements_);
        require_few_enough_triangles(scene_, objects);
        std::unordered_map<std::string_view, std::pair<MeshAsset, std::shared_ptr<const ResidentMesh>>>
            meshes;
        for (const Object& object : objects)
            if (object.mesh->shape != Shape::Sphere)
                meshes[object.mesh->asset->hash].first = object.mesh->asset;
        tbb::parallel_for_each(meshes,
                               [&](auto& entry) { entry.second.second = assets_.mesh(entry.second.first); });
        for (const auto& [hash, mesh] : meshes) result_.arena.keep(mesh.second);

        std::vector<Instance> instances;
        instances.reserve(objects.size());
        for (const Object& object : objects) {
            const bool sphere = object.mesh->shape == Shape::Sphere;
            const ResidentMesh* mesh = sphere ? nullptr : meshes[object.mesh->asset->hash].second.get();
            if (mesh != nullptr && mesh->tree.bounds.empty()) continue;
            if (const std::optional<Instance> instance = instance_of(object, mesh)) {
                instances.push_back(*instance);
            } else {
                leave_out(*object.node);
            }
        }
        return instances;
    }

    /// Gives each instance its materials, and a light if one of them emits.
    void place_instances(const std::vector<Instance>& instances, LightList& lights) {
        const MaterialTable materials = compile_materials(scene_, assets_, result_.arena);
        for (const Material& material : scene_.materials)
            result_.material_names.push_back(display_name(material));
        result_.material_names.emplace_back("default");

        std::vector<kernel::InstanceView> views;
        std::vector<kernel::Resident<kernel::MaterialView>> slots;
        std::vector<std::size_t> first_slots;
        std::vector<double> luminances;
        views.reserve(instances.size());
        result_.object_names.reserve(instances.size());
        for (const Instance& instance : instances) {
            kernel::InstanceView view = instance.view;
            first_slots.push_back(slots.size());
            luminances.resize(instance.mesh != nullptr ? instance.mesh->slot_count : 1);
            bool double_sided = false;
            for (std::size_t slot = 0; slot < luminances.size(); ++slot) {
                const std::size_t index = materials.index_for(*instance.object.node, slot);
                slots.emplace_back(materials.placed + index);
                luminances[slot] = luminance(materials.views[index].emission);
                double_sided = double_sided || (luminances[slot] > 0 && materials.views[index].double_sided);
                view.has_holes =
                    view.has_holes || materials.views[index].coverage != kernel::Coverage::Opaque;
            }
            view_.has_holes = view_.has_holes || view.has_holes;
            view.light = lights.add_emitter(instance.object, views.size(), luminances, double_sided);
            views.push_back(view);
            result_.object_names.push_back(display_name(*instance.object.node));
            result_.object_nodes.push_back(
                static_cast<std::int32_t>(instance.object.node - scene_.nodes.data()));
        }

        const auto* placed_slots = result_.arena.add(std::move(slots));
        for (std::size_t i = 0; i < views.size(); ++i) views[i].materials = placed_slots + first_slots[i];
        view_.world.instances = result_.arena.add(std::move(views));
    }

    void add_environment(LightList& lights) {
        const Environment& environment = scene_.environment;
        double mean_luminance = 1;
        if (environment.type != EnvironmentType::Uniform) {
            // The built-in sky also stands in for an image that is missing.
            const bool has_image = environment.type == EnvironmentType::Image && environment.asset;
            const auto sky = assets_.sky(has_image ? environment.asset : default_sky());
            result_.arena.keep(sky);
            view_.environment = sky->view;
            mean_luminance = sky->mean_luminance;
        }
        view_.environment.scale = environment.color * environment.strength;
        view_.environment.rotation = environment.rotation / 360 - round_down(environment.rotation / 360);
        view_.environment.light = lights.add_environment(mean_luminance * luminance(view_.environment.scale),
                                                         environment.type == EnvironmentType::Uniform);
    }

    const Scene& scene_;
    AssetCache& assets_;
    ResidentScene& result_;
    kernel::SceneView& view_;
    std::vector<Placement> placements_;
};

} // namespace

std::string ResidentScene::label(std::string_view table, std::uint32_t index) const {
    for (const auto& [key, names] :
         {std::pair("object", &object_names), std::pair("material", &material_names),
          std::pair("light", &light_names)})
        if (table == key && index < names->size()) return (*names)[index];
    return fmt::format("{} {}", table, index);
}

std::shared_ptr<const ResidentScene> compile_scene(const Scene& scene, AssetCache& assets) {
    auto result = std::make_shared<ResidentScene>(
        ResidentScene{Arena(assets.memory()), scene.settings, {}, scene.kernel});
    Compiler(scene, assets, *result).run();
    assets.trim();
    return result;
}

} // namespace raystack
