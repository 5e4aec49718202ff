#include "analysis/stack_state.h"

#include <map>
#include <utility>

namespace raystack {
namespace {

/// For the step of each push, the ray that was traced after it was popped.
std::map<std::size_t, int> rays_by_push(const Track& track, const RayTree& tree) {
    std::map<std::size_t, int> rays;
    std::vector<std::size_t> pushes;
    std::optional<std::size_t> popped;
    for (std::size_t step = 0; step < track.events.size(); ++step) {
        const Event& event = track.events[step];
        if (event.kind == EventKind::Push && event.words[0] < event.words[1]) pushes.push_back(step);
        if (event.kind == EventKind::Pop && !pushes.empty()) {
            popped = pushes.back();
            pushes.pop_back();
        }
        const std::optional<int> ray = tree.owners[step];
        if (event.kind == EventKind::Ray && popped && tree.rays[*ray].kind != RayKind::Shadow)
            rays[*std::exchange(popped, {})] = *ray;
    }
    return rays;
}

} // namespace

StackState stack_at(const Track& track, const RayTree& tree, std::size_t step) {
    const std::map<std::size_t, int> rays = rays_by_push(track, tree);
    StackState state;
    for (std::size_t at = 0; at < track.events.size(); ++at) {
        const Event& event = track.events[at];
        if (event.kind == EventKind::Pop) {
            if (at > step) break;
            state.dropped = 0;
            if (state.held.empty()) continue;
            if (at == step) state.popped = state.held.back();
            state.held.pop_back();
        } else if (event.kind == EventKind::Push && event.words[0] >= event.words[1]) {
            ++state.dropped;
        } else if (event.kind == EventKind::Push) {
            if (at <= step && event.words[0] < state.held.size())
                state.held.resize(event.words[0]); // it was cleared
            const auto ray = rays.find(at);
            (at <= step ? state.held : state.coming)
                .push_back({ray != rays.end() ? Slot(ray->second) : Slot(), at});
        }
    }
    return state;
}

} // namespace raystack
