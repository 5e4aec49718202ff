#include "find/changes.h"

#include <algorithm>

namespace raystack {

std::uint64_t Changes::explained() const {
    std::uint64_t count = 0;
    for (const CauseGroup& group : causes) count += group.pixels.size();
    return count;
}

void Changes::add(const Cause& cause) {
    auto group = std::ranges::find_if(causes, [&](const CauseGroup& known) {
        return known.worst.site == cause.site && known.worst.what == cause.what;
    });
    if (group == causes.end()) group = causes.insert(group, {cause});
    group->pixels.push_back(cause.pixel);
    const auto weight = [](const CauseGroup& any) {
        return std::pair(any.worst.kind != Cause::Kind::Rounding, any.pixels.size());
    };
    for (; group != causes.begin() && weight(*group) > weight(group[-1]); --group)
        std::iter_swap(group, group - 1);
}

Changes changes_between(std::span<const Float3> a, std::span<const Float3> b, int width, int height,
                        double tolerance) {
    Changes changes{.pixels = a.size(), .map = Layer::blank(width, height)};
    for (std::size_t index = 0; index < a.size(); ++index) {
        const float change = relative_change(a[index], b[index]);
        if (change <= tolerance) continue;
        changes.map.values[index] = {change};
        changes.map.present[index] = 1;
        ++changes.changed;
        changes.beyond_rounding += change > rounding_share ? 1 : 0;
    }
    return changes;
}

std::vector<Pixel> most_changed(const Layer& map, std::size_t count) {
    std::vector<std::pair<float, int>> ranking;
    for (int index = 0; index < std::ssize(map.values); ++index)
        if (map.present[index] != 0) ranking.emplace_back(-map.values[index][0], index);
    const std::span worst = std::span(ranking).first(std::min(count, ranking.size()));
    std::partial_sort(ranking.begin(), ranking.begin() + std::ssize(worst), ranking.end());
    std::vector<Pixel> pixels;
    for (const auto& [change, index] : worst) pixels.push_back({index % map.width, index / map.width});
    return pixels;
}

} // namespace raystack
