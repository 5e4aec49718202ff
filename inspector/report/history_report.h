#pragma once

#include "analysis/history.h"
#include "report/json_report.h"

namespace raystack {

/// A table with a bar for each turn, on a log scale if the values span a thousandfold. A long history is
/// thinned out.
std::string text_report(const History& history);

/// Every turn: a value, with `turn` (from 1) and `sample`.
Json json_report(const History& history);

} // namespace raystack
