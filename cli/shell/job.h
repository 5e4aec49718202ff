// What the subcommands that render have in common.
#pragma once

#include "device/device.h"
#include "import/open_scene.h"
#include "render/schedule.h"
#include "shell/arguments.h"

namespace raystack::cli {

/// The input, with the flags applied.
OpenedScene open_input(const Arguments& arguments);

DeviceChoice device_choice(const SceneOptions& options);

struct Job {
    Scene source;
    std::unique_ptr<Device> device;
    std::shared_ptr<const ResidentScene> scene;
    Tuning tuning;
    std::vector<std::string> warnings;
    double load_seconds = 0;             ///< reading the files, and starting the device meanwhile
    double build_seconds = 0;            ///< BVHs, light tables and uploads
    std::optional<BuildReport> compiled; ///< if the integrator was, at run time
};

/// An integrator that is compiled at run time is made ready for those uses.
Job prepare_job(const Arguments& arguments, std::initializer_list<Use> uses = {Use::Render});

/// Loads another form of the job's scene, and compiles its integrator if need be. Adds to the job's warnings.
std::shared_ptr<const ResidentScene> load_variant(Job& job, Device& device, const Scene& scene,
                                                  std::initializer_list<Use> uses = {Use::Render});

/// --sample, or 0. Throws InputError if the render has no such sample.
int chosen_sample(const Arguments& arguments, const Job& job);

} // namespace raystack::cli
