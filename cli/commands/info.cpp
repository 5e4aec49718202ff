#include "commands/commands.h"

#include "analysis/value.h"
#include "compile/extent.h"
#include "shell/job.h"
#include "shell/output.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace raystack::cli {

ExitCode run_info(const Arguments& arguments) {
    const OpenedScene opened = open_input(arguments);
    const SceneExtent extent = measure(opened.scene);
    const Float3 low = {extent.bounds.low.x, extent.bounds.low.y, extent.bounds.low.z};
    const Float3 high = {extent.bounds.high.x, extent.bounds.high.y, extent.bounds.high.z};
    Json info = {{"triangles", extent.triangles},           {"meshes", opened.inventory.meshes},
                 {"materials", opened.inventory.materials}, {"textures", opened.inventory.textures},
                 {"lights", opened.inventory.lights},       {"cameras", opened.inventory.cameras}};

    if (arguments.options.json) {
        info["bounds"] = extent.bounds.empty() ? Json() : Json{json_numbers(low), json_numbers(high)};
        info["warnings"] = opened.warnings;
        print(info);
        return Done;
    }
    print_warnings(opened.warnings);
    for (const auto& count : info.items())
        print(fmt::format("{:<10} {}\n", count.key(), count.value().dump()));
    print(fmt::format("{:<10} {}\n", "bounds",
                      extent.bounds.empty() ? "none" : to_text(low) + " to " + to_text(high)));
    return Done;
}

} // namespace raystack::cli
