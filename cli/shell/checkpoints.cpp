#include "shell/checkpoints.h"

#include "resume/checkpoint.h"
#include "resume/fingerprint.h"
#include "scene/region.h"
#include "support/file.h"

namespace raystack::cli {

Checkpoints::Checkpoints(const Arguments& arguments, Task task, Job& job)
    : arguments_(arguments.long_job), job_(job), interval_(arguments_.checkpoint_seconds) {
    if (arguments_.checkpoint)
        path_ = *arguments_.checkpoint;
    else if (task == Task::Render)
        path_ = arguments.output->string() + ".rcheckpoint";
    else if (arguments_.resume || arguments_.mpi || !arguments.options.remote.host.empty())
        path_ = arguments.input.stem().string() + ".scan.rcheckpoint";
    if (arguments_.checkpoint) {
        if (extension_of(path_) != ".rcheckpoint")
            throw InputError("--checkpoint must be a .rcheckpoint file", path_);
        require_writable(path_);
    }
    if (!path_.empty()) fingerprint_ = fingerprint_of(task, job.source, *job.device);
}

Harvest Checkpoints::start() {
    const Settings& settings = job_.source.settings;
    try {
        if (arguments_.resume || arguments_.reconnected) {
            Harvest saved = load_checkpoint(path_, fingerprint_, settings);
            is_ours_ = true;
            return saved;
        }
    } catch (const InputError&) {
        if (arguments_.resume) throw;
    }
    return {{region_of(settings)}};
}

void Checkpoints::save_if_due(const std::function<const Harvest&()>& harvest) {
    if (path_.empty() || since_saved_.seconds() < interval_) return;
    const Stopwatch saving;
    save(harvest());
    interval_ = std::max(arguments_.checkpoint_seconds, 20 * saving.seconds());
    since_saved_ = {};
}

bool Checkpoints::save(const Harvest& harvest) try {
    if (path_.empty() || harvest.sums.pixels.empty()) return false;
    save_checkpoint(path_, fingerprint_, harvest);
    is_ours_ = true;
    return true;
} catch (const InputError& error) {
    add_warning(job_, error.what());
    return false;
}

void Checkpoints::remove() const {
    if (std::error_code ignored; is_ours_) std::filesystem::remove(path_, ignored);
}

} // namespace raystack::cli
