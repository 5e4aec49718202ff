// A capture as lines that a test can spell out.
#pragma once

#include "analysis/findings.h"

#include <fmt/core.h>

namespace raystack::test {

using Texts = std::vector<std::string>;

/// "name = value" for each value of the chosen threads.
inline Texts values_of(const Capture& capture) {
    Texts texts;
    for (const Track& track : capture.tracks)
        for (const WatchedValue& value : values_in(capture, track))
            texts.push_back(value.site.name + " = " + to_text(value));
    return texts;
}

/// "kind: message".
inline Texts messages_of(const Capture& capture) {
    Texts texts;
    for (const Finding& finding : findings_of(capture))
        texts.push_back(fmt::format("{}: {}", name_of(finding.kind), finding.message));
    return texts;
}

} // namespace raystack::test
