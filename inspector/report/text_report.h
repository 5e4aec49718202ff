// Captures and findings for a person at a terminal.
#pragma once

#include "analysis/findings.h"
#include "analysis/ray_tree.h"

namespace raystack {

/// The text with its control characters spelled out, so that a name from a file cannot drive a terminal.
std::string printable(std::string_view text);

/// "1 sample", "2 samples".
std::string counted(std::uint64_t count, std::string_view noun);

/// "path.cu:76", printable.
std::string short_place(const Site& site);

std::string text_report(const std::vector<Finding>& findings);

/// Where there are too many rays, those that lead to a finding are kept. Of several paths, only such a one,
/// or else the first, shows its values.
std::string text_report(const RayTree& tree, bool with_values, std::size_t most_rays = 256);

/// Each sample's tree of rays. With `detail`, only that sample's, and with every value and its line.
std::string text_report(const Capture& capture, std::optional<int> detail = {});

} // namespace raystack
