#include "shell/job.h"

#include "capture/capture_file.h"
#include "format/packed_scene.h"
#include "remote/remote_device.h"
#include "support/error.h"
#include "support/file.h"
#include "support/stopwatch.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>

namespace raystack::cli {

namespace {

std::optional<BuildReport> compile_integrator(Job& job, Device& device, const ResidentScene& scene,
                                              std::initializer_list<Use> uses) {
    if (!needs_compiling(scene.settings, scene.code)) return {};
    for (const Use use : uses) device.build(scene, use, 0); // side by side
    std::optional<BuildReport> report;
    for (const Use use : uses) {
        report = device.build(scene, use, infinite());
        if (!report->succeeded) throw BuildError(*report);
    }
    for (const Diagnostic& warning : report->diagnostics)
        add_warning(job, Error(warning.message, warning.file, warning.line).what());
    for (const KernelParameter& parameter : report->parameters)
        if (const auto objection = parameter.objection_to(scene.code.values))
            add_warning(job, *objection + "; its default is used");
    return report;
}

/// A scene may keep the values of another kernel, but a flag that does nothing is a mistake.
void require_declared(const SceneOptions& options, const Job& job) {
    const std::vector<KernelParameter> declared = job.compiled.value_or(BuildReport{}).parameters;
    for (const std::string& assignment : options.kernel_values) {
        const std::string name = assignment.substr(0, assignment.find('='));
        const auto parameter = std::ranges::find(declared, name, &KernelParameter::name);
        if (parameter == declared.end()) {
            std::string names;
            for (const KernelParameter& other : declared) names += (names.empty() ? "" : ", ") + other.name;
            throw InputError(fmt::format(R"(--set: the integrator has no parameter "{}"; it has {})", name,
                                         names.empty() ? "none" : names));
        }
        if (const auto objection = parameter->objection_to(job.source.kernel.values))
            throw InputError("--set: " + *objection);
    }
}

} // namespace

OpenedScene open_input(const Arguments& arguments) {
    const std::filesystem::path& input = arguments.input;
    OpenedScene opened = extension_of(input) == ".rcapture"
                             ? with_inventory(unpack_scene(load_capture(input), input))
                             : open_scene(input);
    apply_options(arguments.options, opened.scene);
    return opened;
}

void add_warning(Job& job, std::string warning) {
    if (std::ranges::count(job.warnings, warning) == 0) job.warnings.push_back(std::move(warning));
}

Tuning tuning_of(const Arguments& arguments) {
    Tuning tuning;
    if (arguments.block) tuning.block = {(*arguments.block)[0], (*arguments.block)[1]};
    tuning.launch_size = arguments.launch_size;
    return tuning;
}

Job prepare_job(const Arguments& arguments, std::initializer_list<Use> uses, const JobHooks& hooks) {
    Job job{.tuning = tuning_of(arguments)};
    const SceneOptions& options = arguments.options;
    const bool is_remote = !options.remote.host.empty();
    const auto open = [&] {
        if (hooks.open_device) return hooks.open_device();
        if (!is_remote) return open_named_device(options.device, options.cpu_threads);
        auto login = std::make_unique<remote::Login>(options.remote,
                                                     remote::Greeting{options.device, options.cpu_threads});
        job.warnings = login->hello().warnings;
        return remote::open_remote_device(std::move(login));
    };

    const Stopwatch loading;
    auto device =
        std::async(is_remote ? std::launch::deferred : std::launch::async, open); // ssh ends with its thread
    const OpenedScene opened = open_input(arguments);
    if (hooks.opened) hooks.opened(opened.scene);
    job.device = device.get();
    job.load_seconds = loading.seconds();

    const Stopwatch building;
    job.scene = job.device->load(opened.scene);
    job.build_seconds = building.seconds();

    job.source = opened.scene;
    job.warnings.insert(job.warnings.end(), opened.warnings.begin(), opened.warnings.end());
    job.warnings.insert(job.warnings.end(), job.scene->warnings.begin(), job.scene->warnings.end());
    job.compiled = compile_integrator(job, *job.device, *job.scene, uses);
    require_declared(arguments.options, job);
    return job;
}

std::shared_ptr<const ResidentScene> load_variant(Job& job, Device& device, const Scene& scene,
                                                  std::initializer_list<Use> uses) {
    std::shared_ptr<const ResidentScene> resident = device.load(scene);
    compile_integrator(job, device, *resident, uses);
    return resident;
}

int chosen_sample(const Arguments& arguments, const Job& job) {
    const int spp = job.scene->settings.spp;
    if (arguments.sample >= spp)
        throw InputError(fmt::format("--sample must be from 0 to {}, not {}; --spp gives more", spp - 1,
                                     *arguments.sample));
    return arguments.sample.value_or(0);
}

} // namespace raystack::cli
