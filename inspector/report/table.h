#pragma once

#include <string>
#include <vector>

namespace raystack {

using TableRow = std::vector<std::string>;

/// Left-aligned columns, two spaces apart. The cells are made printable. A row's last cell widens no column.
std::string text_table(const std::vector<TableRow>& rows, const std::string& margin);

} // namespace raystack
