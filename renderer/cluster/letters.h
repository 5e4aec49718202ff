// What rank 0, the coordinator, and the other ranks write to each other.
#pragma once

#include "cluster/post.h"
#include "protocol/messages.h"
#include "resume/work.h"

namespace raystack::cluster {

/// Opens the job. It brings the scene, so the ranks need no files.
struct Brief {
    std::string identity; ///< of the coordinator's RayStack
    Task task = Task::Render;
    Tuning tuning;
    std::vector<protocol::Message> scene; ///< as a SceneSender gives it
};

/// A rank has the scene on its device.
struct Ready {
    std::string node;
    std::string device; ///< "cpu" or "cuda"
    std::string device_name;
};

/// The answer to a tile, which is sent as its Sums so far.
struct Rendered {
    Harvest harvest;
    double seconds = 0;
};

struct Dismissal {};

using Letter = std::variant<Brief, Ready, Sums, Rendered, protocol::Failed, Dismissal>;

std::shared_ptr<const std::string> seal(const Letter& letter);
/// Throws DeviceError if it is damaged.
Letter unseal(std::string_view bytes);

/// A short sleep between two looks at the post, unless it is busy. MPI's own waiting would spin on a core.
void idle(const Post& post);

} // namespace raystack::cluster
