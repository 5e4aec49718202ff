// A render or a scan, as something that can be put down and taken up again, or shared out.
#pragma once

#include "render/render.h"
#include "render/scan.h"

#include <variant>

namespace raystack {

enum class Task { Render, Scan };

/// What work has come to so far.
struct Harvest {
    Sums sums;
    std::vector<Finding> findings; ///< of a scan, without their leads

    /// Takes in work that went on from a part of these sums.
    void add(const Harvest& part);
    void add_findings(const std::vector<Finding>& more);
};

class Work {
public:
    /// Goes on from `start`, in its window.
    Work(Task task, Device& device, const std::shared_ptr<const ResidentScene>& scene, const Tuning& tuning,
         const Sums& start);

    /// Runs one launch. The schedule must not be finished.
    void step();
    const Schedule& schedule() const;

    /// Those since the start, without their leads.
    std::vector<Finding> findings() const;
    Harvest harvest() const;

    /// Null for a scan.
    Render* render() { return std::get_if<Render>(&work_); }

private:
    std::variant<Render, Scan> work_;
};

/// What an integrator must be built for.
inline Use use_of(Task task) {
    return task == Task::Render ? Use::Render : Use::Probe;
}

} // namespace raystack
