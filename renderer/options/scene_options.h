// The flags that both programs share.
#pragma once

#include "options/flag_values.h"
#include "remote/address.h"
#include "scene/scene.h"

#include <optional>
#include <string>

namespace CLI {
class App;
class ParseError;
} // namespace CLI

namespace raystack {

struct SceneOptions {
    std::string device = "auto"; ///< "auto", "cpu", "cuda" or "cuda:N"
    int cpu_threads = 0;         ///< 0 means all
    remote::Address remote;      ///< where that device is
    bool json = false;
    bool allow_kernel = false;
    std::vector<std::string> kernel_values; ///< each NAME=VALUE

    // As they were typed; `apply_options` reads them.
    using Flag = std::optional<std::string>;
    Flag size, region, spp, depth, seed, stack, integrator, clamp, regularise, env, camera, exposure, tonemap;
    Flag build, time_limit;
    Flag look_from, look_at, up, fov;
};

/// --device, --cpu-threads, --remote and --remote-program. Parsing may throw InputError as well as CLI11's
/// errors.
void add_device_options(CLI::App& app, SceneOptions& options);

/// Those, --json, and every flag that overrides a scene.
void add_scene_options(CLI::App& app, SceneOptions& options);

/// What `app` failed to parse, in plainer words than CLI11's.
std::string explain(const CLI::App& app, const CLI::ParseError& error);

/// Applies words such as "fused,debug", as --build takes them. Throws InputError, naming the flag.
void apply_build(std::string_view flag, std::string_view words, Kernel& kernel);

/// Throws InputError, naming the flag, on a bad value. Reads the image that --env names. Naming a kernel, or
/// --allow-kernel, reads its sources and sets Kernel::allowed.
void apply_options(const SceneOptions& options, Scene& scene);

} // namespace raystack
