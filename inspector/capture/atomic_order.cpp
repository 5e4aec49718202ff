#include "capture/atomic_order.h"

#include <algorithm>
#include <deque>
#include <map>
#include <span>

namespace raystack {
namespace {

bool is_atomic(const Access& access) {
    return static_cast<AccessKind>(access.event.words[probe::HowAccessed]) == AccessKind::Atomic &&
           access.event.count == 2;
}

/// Component 0 is the value before, and 1 the value after.
std::uint64_t bits_at(const Access& access, std::size_t component) {
    const auto& words = access.event.words;
    return is_wide(access.event.type) ? words[2 * component] | std::uint64_t{words[2 * component + 1]} << 32
                                      : words[component];
}

/// Values are vertices and atomics are edges, so the order is an Eulerian trail (Hierholzer's algorithm).
void order_run(std::span<Access> run) {
    std::map<std::uint64_t, std::deque<const Access*>> leaving;
    std::map<std::uint64_t, int> surplus;
    for (const Access& access : run) {
        leaving[bits_at(access, 0)].push_back(&access);
        ++surplus[bits_at(access, 0)];
        --surplus[bits_at(access, 1)];
    }
    const auto first =
        std::ranges::find_if(run, [&](const Access& access) { return surplus[bits_at(access, 0)] > 0; });
    const std::uint64_t start = bits_at(first != run.end() ? *first : run.front(), 0);

    std::vector<const Access*> path;
    std::vector<Access> trail; // last first
    for (;;) {
        std::deque<const Access*>& next = leaving[path.empty() ? start : bits_at(*path.back(), 1)];
        if (!next.empty()) {
            path.push_back(next.front());
            next.pop_front();
        } else if (!path.empty()) {
            trail.push_back(*path.back());
            path.pop_back();
        } else {
            break;
        }
    }
    const auto breaks = [](const Access& later, const Access& earlier) {
        return bits_at(later, 0) != bits_at(earlier, 1);
    };
    if (trail.size() == run.size() && std::ranges::adjacent_find(trail, breaks) == trail.end())
        std::ranges::reverse_copy(trail, run.begin());
}

} // namespace

void order_atomics(std::vector<Access>& accesses) {
    for (auto first = accesses.begin(); first != accesses.end();) {
        const auto end = std::find_if(first, accesses.end(), [&](const Access& access) {
            return !is_atomic(access) || access.thread.launch != first->thread.launch;
        });
        if (end != first) order_run({first, end});
        first = end != first ? end : end + 1;
    }
}

} // namespace raystack
