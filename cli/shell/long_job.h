// What `render` and `scan` share: checkpoints, and running across a cluster.
#pragma once

#include "cluster/coordinator.h"
#include "report/json_report.h"
#include "shell/job.h"

namespace CLI {
class App;
}

namespace raystack::cli {

void add_long_job_flags(CLI::App& command, LongJobArguments& flags);

struct LongRun {
    bool finished = false;
    int samples = 0; ///< that every pixel has
    double seconds = 0;
    Harvest harvest;                                 ///< without its sums, if nothing needs them
    std::optional<Developed> film;                   ///< of a render, as the whole frame
    std::uint64_t earlier_rays = 0;                  ///< that a checkpoint brought
    std::optional<std::filesystem::path> checkpoint; ///< if it was interrupted
    std::vector<cluster::Coordinator::Rank> ranks;   ///< with --mpi

    /// "cuda (NVIDIA H100)", or "5 ranks (1 cuda, 4 cpu)".
    std::string devices(const Job& job) const;
    /// Adds "checkpoint", and with --mpi "ranks".
    void add_to(Json& report) const;
};

/// Does the work, and has `conclude` save and report it. Of the ranks of a cluster, only the first gets that
/// far.
ExitCode run_long_job(const Arguments& arguments, Task task,
                      const std::function<ExitCode(Job&, const LongRun&)>& conclude);

} // namespace raystack::cli
