#pragma once

#include "resume/work.h"
#include "shell/job.h"

namespace raystack::cli {

/// A long job's checkpoint: where it is, and when it is next written.
class Checkpoints {
public:
    /// Throws InputError if it could not be written. A scan on this machine has none unless it asks.
    Checkpoints(const Arguments& arguments, Task task, Job& job);

    /// What --resume goes on from, or else no work. Throws InputError if the file is not of this job.
    Harvest start();

    /// If it is time to. Saving takes no more than a twentieth of the job's time, and a failure is only a
    /// warning.
    void save_if_due(const std::function<const Harvest&()>& harvest);
    /// Says whether there was anything to save, and it was.
    bool save(const Harvest& harvest);
    /// The one that this job wrote or went on from, once its result is safe.
    void remove() const;

    const std::filesystem::path& path() const { return path_; }

private:
    const LongJobArguments& arguments_;
    Job& job_;
    std::filesystem::path path_; ///< empty if there is none
    std::string fingerprint_;
    bool is_ours_ = false;
    double interval_;
    Stopwatch since_saved_;
};

} // namespace raystack::cli
