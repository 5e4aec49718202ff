#include "model/ray_path.h"

#include <algorithm>

namespace raystack::gui {

std::vector<int> path_through(const RayTree& tree, int ray) {
    std::vector<int> path;
    for (std::optional<int> id = bounce_of(tree, ray); id; id = tree.rays[*id].parent) path.push_back(*id);
    std::ranges::reverse(path);
    for (const TracedRay& later : tree.rays)
        if (later.parent == path.back() && later.kind != RayKind::Shadow) path.push_back(later.id);
    return path;
}

int telling_ray(const RayTree& tree) {
    std::vector<float> interest(tree.rays.size());
    for (const TracedRay& ray : tree.rays) {
        if (!ray.findings.empty()) return ray.id;
        if (!tree.stack_capacity) {
            interest[bounce_of(tree, ray.id)] += std::ranges::max(ray.contribution);
        } else if (ray.kind != RayKind::Shadow) {
            interest[ray.id] = static_cast<float>(ray.stack.size() + ray.pushed.size());
        }
    }
    return static_cast<int>(std::ranges::max_element(interest) - interest.begin());
}

} // namespace raystack::gui
