#include "analysis/history.h"

#include "analysis/steps.h"
#include "support/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace raystack {

History history_of(const Capture& capture, const std::string& name, std::optional<int> sample) {
    constexpr std::size_t most_names = 20;
    History history;
    std::vector<std::string> others;
    for (const Track& track : capture.tracks) {
        if (sample && track.sample != sample) continue;
        const Steps steps(capture, track, false);
        for (std::size_t index = 0; index < steps.size(); ++index) {
            Step step = steps[index];
            for (WatchedValue& value : step.values) {
                value.scope = step.scope;
                if (value.site.name == name) {
                    history.push_back({std::move(value), track.thread, track.sample});
                } else if (others.size() < most_names && std::ranges::count(others, value.site.name) == 0) {
                    others.push_back(value.site.name);
                }
            }
        }
    }
    if (!history.empty()) return history;
    throw InputError(fmt::format(R"(no value called "{}" was recorded{}{})", name,
                                 others.empty() ? "" : "; there are: ", fmt::join(others, ", ")));
}

} // namespace raystack
