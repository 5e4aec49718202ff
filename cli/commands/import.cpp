#include "commands/commands.h"

#include "format/scene_file.h"
#include "report/text_report.h"
#include "shell/job.h"
#include "shell/output.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace raystack::cli {

ExitCode run_import(const Arguments& arguments) {
    const std::filesystem::path& output = *arguments.output;
    require_output(output, ".rscene");
    const OpenedScene opened = open_input(arguments);
    write_scene_file(output, opened.scene);

    if (arguments.options.json) {
        print(Json{{"output", output.string()}, {"warnings", opened.warnings}});
    } else {
        print_warnings(opened.warnings);
        print(fmt::format("Wrote {}. It refers to the model and its images by relative paths.\n",
                          printable(output.string())));
        if (opened.scene.settings.auto_exposure) print(std::string("Its exposure is set automatically.\n"));
    }
    return Done;
}

} // namespace raystack::cli
