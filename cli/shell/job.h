// What the subcommands that render have in common.
#pragma once

#include "device/device.h"
#include "import/open_scene.h"
#include "render/schedule.h"
#include "shell/arguments.h"

namespace raystack::cli {

/// The input, with the flags applied.
OpenedScene open_input(const Arguments& arguments);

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

/// Unless it has that one.
void add_warning(Job& job, std::string warning);

Tuning tuning_of(const Arguments& arguments);

/// For a job that is one of several.
struct JobHooks {
    std::function<std::unique_ptr<Device>()> open_device;
    std::function<void(const Scene&)> opened; ///< before it goes to the device
};

/// An integrator that is compiled at run time is made ready for those uses.
Job prepare_job(const Arguments& arguments, std::initializer_list<Use> uses = {Use::Render},
                const JobHooks& hooks = {});

/// Loads another form of the job's scene, and compiles its integrator if need be. Adds to the job's warnings.
std::shared_ptr<const ResidentScene> load_variant(Job& job, Device& device, const Scene& scene,
                                                  std::initializer_list<Use> uses = {Use::Render});

/// --sample, or 0. Throws InputError if the render has no such sample.
int chosen_sample(const Arguments& arguments, const Job& job);

} // namespace raystack::cli
