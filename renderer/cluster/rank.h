// What every rank does: render tiles.
#pragma once

#include "cluster/letters.h"

#include <functional>

namespace raystack::cluster {

/// The device that a rank should use, given --device and --cpu-threads. Where no card is named, a node's
/// ranks take one each; with "auto", those that are left over share its cores.
std::unique_ptr<Device> open_rank_device(const Post::Place& place, const std::string& name, int cpu_threads);

struct Bench {
    Device& device;
    const Scene& source;
    std::shared_ptr<const ResidentScene> scene;
    Task task;
    Tuning tuning;

    /// Rendered, or Failed. Dismissal, if it is told to stop first.
    Letter render(const Sums& tile, const std::function<bool()>& should_stop) const;
};

/// The whole life of a rank other than 0, until it is dismissed. A failure goes to the coordinator, to
/// report. Returns whether the device is still sound.
bool work_for_coordinator(Post& post, const std::string& device, int cpu_threads);

} // namespace raystack::cluster
