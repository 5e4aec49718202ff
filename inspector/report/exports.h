// A capture for other programs.
#pragma once

#include "capture/capture.h"

namespace raystack {

/// A row for each component of each step. Text that a spreadsheet would take for a formula gets a leading '.
std::string export_csv(const Capture& capture, std::optional<int> sample = {});

/// Each ray as a line, with an object for each sample and a group for each kind. A miss is as long as the
/// longest hit.
std::string export_obj(const Capture& capture, std::optional<int> sample = {});

/// What `raystack show --json` prints.
std::string export_json(const Capture& capture);

} // namespace raystack
