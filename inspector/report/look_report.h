// The answers to questions about a capture's samples: which, where and why.
#pragma once

#include "analysis/colour_split.h"
#include "analysis/step_search.h"
#include "report/json_report.h"

namespace raystack {

struct Questions {
    bool why = false;
    std::optional<Condition> until;
    std::vector<SampleFilter> filters; ///< all must pass; they narrow `until`, and leave `why` whole

    bool any() const { return why || until || !filters.empty(); }
};

/// Adds `filter`, `until` and `why`, as asked. `sample` narrows the first two as a filter does. Both throw
/// ConditionError if the condition names a value that the capture lacks.
void add_answers(Json& report, const Capture& capture, const Questions& questions, std::optional<int> sample);
std::string answers_text(const Capture& capture, const Questions& questions, std::optional<int> sample);

/// "bsdf.pdf = 0.25", "end: miss", "push".
std::string step_text(const Capture& capture, const Track& track, std::size_t step);

/// "12.5%", by luminance. Empty if the whole is black or not finite.
std::string share_text(const Float3& part, const Float3& whole);

} // namespace raystack
