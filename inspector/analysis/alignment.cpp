#include "analysis/alignment.h"

#include <algorithm>
#include <map>

namespace raystack {
namespace {

using Keys = std::vector<std::size_t>;
using KeyNumbers = std::map<std::tuple<EventKind, std::string, std::string, int>, std::size_t>;

/// The other kinds get their line from the compiler, and compilers disagree within a long statement.
bool comes_from_macro(EventKind kind) {
    return kind == EventKind::Value || kind == EventKind::Ray || kind == EventKind::Contribution ||
           kind == EventKind::End || kind == EventKind::ScopeBegin;
}

Keys keys_of(const Steps& steps, bool same_source, KeyNumbers& numbers) {
    Keys by_place;
    for (const std::size_t first : steps.first_steps()) {
        const Step step = steps[first];
        const int line = same_source && comes_from_macro(step.kind) ? step.site.line : 0;
        by_place.push_back(
            numbers.try_emplace({step.kind, step.name, step.scope, line}, numbers.size()).first->second);
    }
    Keys keys(steps.size());
    for (std::size_t index = 0; index < keys.size(); ++index) keys[index] = by_place[steps.place_of(index)];
    return keys;
}

} // namespace

std::vector<StepPair> align(const Steps& a, const Steps& b, bool same_source) {
    KeyNumbers numbers;
    const Keys left = keys_of(a, same_source, numbers);
    const Keys right = keys_of(b, same_source, numbers);
    std::vector<std::vector<std::size_t>> positions(numbers.size()); // of each key, on the right
    for (std::size_t index = 0; index < right.size(); ++index) positions[right[index]].push_back(index);

    std::vector<StepPair> pairs;
    for (std::size_t i = 0, j = 0; i < left.size() || j < right.size();) {
        std::size_t next_i = left.size();
        std::size_t next_j = right.size();
        for (std::size_t from = i; from < left.size() && from + j < next_i + next_j; ++from) {
            const std::vector<std::size_t>& candidates = positions[left[from]];
            const auto to = std::ranges::lower_bound(candidates, j);
            if (to == candidates.end() || from + *to >= next_i + next_j) continue;
            next_i = from;
            next_j = *to;
        }
        while (i < next_i) pairs.push_back({i++, {}});
        while (j < next_j) pairs.push_back({{}, j++});
        if (i < left.size()) pairs.push_back({i++, j++});
    }
    return pairs;
}

} // namespace raystack
