#include "shell/job.h"

#include "capture/capture_file.h"
#include "format/packed_scene.h"
#include "support/error.h"
#include "support/file.h"
#include "support/stopwatch.h"

#include <fmt/core.h>

#include <future>

namespace raystack::cli {

OpenedScene open_input(const Arguments& arguments) {
    const std::filesystem::path& input = arguments.input;
    OpenedScene opened = extension_of(input) == ".rcapture"
                             ? with_inventory(unpack_scene(load_capture(input), input))
                             : open_scene(input);
    apply_options(arguments.options, opened.scene);
    return opened;
}

DeviceChoice device_choice(const SceneOptions& options) {
    if (options.device == "auto") return DeviceChoice::Auto;
    return options.device == "cpu" ? DeviceChoice::Cpu : DeviceChoice::Cuda;
}

Job prepare_job(const Arguments& arguments) {
    Job job;
    if (arguments.block) job.tuning.block = {(*arguments.block)[0], (*arguments.block)[1]};
    job.tuning.launch_size = arguments.launch_size;

    const Stopwatch loading;
    auto device = std::async(std::launch::async, open_device, device_choice(arguments.options),
                             arguments.options.cpu_threads);
    const OpenedScene opened = open_input(arguments);
    job.device = device.get();
    job.load_seconds = loading.seconds();

    const Stopwatch building;
    job.scene = job.device->load(opened.scene);
    job.build_seconds = building.seconds();

    job.source = opened.scene;
    job.warnings = opened.warnings;
    job.warnings.insert(job.warnings.end(), job.scene->warnings.begin(), job.scene->warnings.end());
    return job;
}

int chosen_sample(const Arguments& arguments, const Job& job) {
    const int spp = job.scene->settings.spp;
    if (arguments.sample >= spp)
        throw InputError(fmt::format("--sample must be from 0 to {}, not {}; --spp gives more", spp - 1,
                                     *arguments.sample));
    return arguments.sample.value_or(0);
}

} // namespace raystack::cli
