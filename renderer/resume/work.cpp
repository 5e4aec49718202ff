#include "resume/work.h"

namespace raystack {

void Harvest::add(const Harvest& part) {
    sums.replace(part.sums);
    add_findings(part.findings);
}

void Harvest::add_findings(const std::vector<Finding>& more) {
    if (more.empty()) return;
    FindingList all;
    all.merge(findings);
    all.merge(more);
    findings = all.sorted();
}

Work::Work(Task task, Device& device, const std::shared_ptr<const ResidentScene>& scene, const Tuning& tuning,
           const Sums& start)
    : work_(task == Task::Render ? decltype(work_)(std::in_place_type<Render>, device, scene, tuning, start)
                                 : decltype(work_)(std::in_place_type<Scan>, device, scene, tuning, start)) {}

void Work::step() {
    std::visit([](auto& work) { work.step(); }, work_);
}

const Schedule& Work::schedule() const {
    return std::visit([](const auto& work) -> const Schedule& { return work.schedule(); }, work_);
}

std::vector<Finding> Work::findings() const {
    const auto* scan = std::get_if<Scan>(&work_);
    return scan != nullptr ? scan->bare_findings() : std::vector<Finding>();
}

Harvest Work::harvest() const {
    return {{schedule().region(), std::visit([](const auto& work) { return work.sums(); }, work_)},
            findings()};
}

} // namespace raystack
