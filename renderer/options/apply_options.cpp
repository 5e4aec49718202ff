#include "options/scene_options.h"

#include "compile/camera.h"
#include "compile/extent.h"
#include "format/kernel_file.h"
#include "image/texture_file.h"
#include "scene/kernel_choice.h"
#include "scene/parameters.h"
#include "scene/region.h"
#include "support/error.h"
#include "support/file.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace raystack {
namespace {

template <class Owner>
void set(Owner& owner, std::string_view key, std::string_view flag, const ParameterValue& value) {
    const Parameter<Owner>& declared = parameter<Owner>(key);
    if (const std::optional<std::string> objection = declared.objection(value))
        throw InputError(fmt::format("{} {}", flag, *objection));
    declared.assign(owner, value);
}

void apply_region(const std::string& text, Settings& settings) {
    const Rect region = parse_rect("--region", text);
    const auto fits = [](int first, int count, int side) {
        return first >= 0 && count > 0 && count <= side - first;
    };
    if (!fits(region.x, region.width, settings.width) || !fits(region.y, region.height, settings.height))
        throw InputError(
            fmt::format("--region must be at least one pixel, all inside the {}x{} image, not {}",
                        settings.width, settings.height, text));
    set_region(settings, region);
}

void apply_settings(const SceneOptions& options, Settings& settings) {
    if (options.size) {
        const auto [width, height] = parse_size("--size", *options.size);
        set(settings, "width", "the width in --size", std::int64_t{width});
        set(settings, "height", "the height in --size", std::int64_t{height});
    }
    if (options.region) apply_region(*options.region, settings);
    for (const auto& [key, text] : {std::pair("spp", options.spp), std::pair("depth", options.depth),
                                    std::pair("seed", options.seed), std::pair("stack", options.stack)}) {
        const std::string flag = std::string("--") + key;
        if (text) set(settings, key, flag, parse_integer(flag, *text));
    }
    if (options.clamp) set(settings, "clamp", "--clamp", parse_number("--clamp", *options.clamp));
    if (options.regularise)
        set(settings, "regularise", "--regularise", parse_number("--regularise", *options.regularise));
    if (options.tonemap) set(settings, "tone_map", "--tonemap", *options.tonemap);
    if (options.exposure) settings.auto_exposure = *options.exposure == "auto";
    if (options.exposure && !settings.auto_exposure)
        set(settings, "exposure", "--exposure", parse_number("--exposure", *options.exposure));
}

void apply_value(const std::string& assignment, KernelValues& values) {
    const std::size_t equals = assignment.find('=');
    if (equals == 0 || equals == std::string::npos)
        throw InputError(fmt::format(R"(--set must be NAME=VALUE, not "{}")", assignment));
    const std::string name = assignment.substr(0, equals), text = assignment.substr(equals + 1);
    const std::string flag = "--set " + name;
    if (text == "true" || text == "false")
        values[name] = text == "true";
    else if (text.find(',') != std::string::npos)
        values[name] = parse_vector(flag, text);
    else if (!text.empty() && text.find_first_not_of("-0123456789") == std::string::npos)
        values[name] = parse_integer(flag, text);
    else
        values[name] = parse_number(flag, text);
}

void apply_kernel(const SceneOptions& options, Scene& scene) {
    Kernel& kernel = scene.kernel;
    const std::string named = options.integrator.value_or("");
    const bool names_file = extension_of(named) == ".cu";
    if (names_file)
        use_kernel(scene, std::filesystem::absolute(named).lexically_normal());
    else if (named == "path" || named == "whitted")
        set(scene.settings, "integrator", "--integrator", named);
    else if (options.integrator)
        throw InputError(fmt::format(R"(--integrator must be path, whitted or a .cu file, not "{}")", named));

    if (scene.settings.integrator == Integrator::Kernel && !kernel.file.empty() &&
        (names_file || options.allow_kernel)) {
        if (!kernel.asset)
            kernel.asset = read_kernel_files(names_file ? std::filesystem::path(named) : kernel.file).sources;
        kernel.allowed = true;
    }
    if (options.build) apply_build("--build", *options.build, kernel);
    if (options.time_limit)
        set(kernel, "time_limit", "--time-limit", parse_number("--time-limit", *options.time_limit));
    for (const std::string& assignment : options.kernel_values) apply_value(assignment, kernel.values);
}

Environment environment_from(const std::string& text) {
    Environment environment;
    if (text.find_first_not_of("0123456789.,+-eE ") == std::string::npos) {
        set(environment, "color", "--env", parse_vector("--env", text));
    } else {
        environment.type = EnvironmentType::Image;
        environment.asset = share(load_texture(text));
        environment.file = std::filesystem::absolute(text);
    }
    return environment;
}

Id camera_named(const Scene& scene, const std::string& name) {
    std::vector<std::string> names;
    for (const Node& node : scene.nodes)
        if (node.camera && node.name == name) return node.id;
    for (const Node& node : scene.nodes) {
        if (node.camera && node.id == name) return node.id;
        if (node.camera) names.push_back(fmt::format("\"{}\"", display_name(node)));
    }
    throw InputError(fmt::format("--camera: there is no camera \"{}\"; the scene has {}", name,
                                 names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "))));
}

/// "--camera auto", unless a camera has that very name.
bool asks_for_framing(const SceneOptions& options, const Scene& scene) {
    return options.camera == "auto" && std::ranges::none_of(scene.nodes, [](const Node& node) {
               return node.camera && (node.name == "auto" || node.id == "auto");
           });
}

/// Adds a camera that is the active one, changed as the flags say, and looks through it.
/// Without an active one, it starts from a view of the whole scene.
void apply_view(const SceneOptions& options, std::optional<std::size_t> active, Scene& scene) {
    Node node{.id = "view", .camera = active ? *scene.nodes[*active].camera : Camera{}};
    while (std::ranges::find(scene.nodes, node.id, &Node::id) != scene.nodes.end()) node.id += "-2";
    if (options.fov) {
        set(*node.camera, "fov", "--fov", parse_number("--fov", *options.fov));
        node.camera->projection = Projection::Perspective;
    }

    node.transform =
        active ? to_transform(place_nodes(scene)[*active].to_world) : framing(scene, *node.camera);
    if (options.look_from || options.look_at || options.up) {
        const Vec3 from =
            options.look_from ? parse_vector("--look-from", *options.look_from) : node.transform.translation;
        const Box bounds = options.look_at ? Box{} : measure(scene).bounds;
        const Vec3 middle = bounds.empty() ? Vec3{} : bounds.centre();
        const Vec3 at = options.look_at ? parse_vector("--look-at", *options.look_at) : middle;
        node.transform = look_at(from, at, options.up ? parse_vector("--up", *options.up) : Vec3{0, 1, 0});
        node.camera->focus_distance = length(at - from);
    }
    scene.settings.camera = node.id;
    scene.nodes.push_back(std::move(node));
}

} // namespace

void apply_build(std::string_view flag, std::string_view words, Kernel& kernel) {
    std::istringstream stream{std::string(words) + ","};
    for (std::string word; std::getline(stream, word, ',');) {
        if (word == "debug" || word == "optimised" || word == "optimized")
            kernel.debug = word == "debug";
        else if (word == "strict" || word == "fused" || word == "fast" || word == "fast-math")
            set(kernel, "arithmetic", flag, word.substr(0, word.find('-')));
        else
            throw InputError(fmt::format(
                R"({} takes strict, fused or fast, and optimised or debug, not "{}")", flag, word));
    }
}

void apply_options(const SceneOptions& options, Scene& scene) {
    apply_settings(options, scene.settings);
    apply_kernel(options, scene);
    if (options.env) scene.environment = environment_from(*options.env);
    if (asks_for_framing(options, scene)) return apply_view(options, std::nullopt, scene);
    if (options.camera) scene.settings.camera = camera_named(scene, *options.camera);
    if (options.look_from || options.look_at || options.up || options.fov)
        apply_view(options, active_camera(scene), scene);
}

} // namespace raystack
