#pragma once

#include <optional>
#include <string>
#include <vector>

namespace raystack {

using TableRow = std::vector<std::string>;

/// Left-aligned columns, two spaces apart. The cells are made printable. A row's last cell widens no column.
std::string text_table(const std::vector<TableRow>& rows, const std::string& margin);

/// At most `most` rows, and a row for each gap: both ends, or the start and what leads up to `focus`.
std::vector<TableRow> abridged_rows(std::vector<TableRow> rows, std::size_t most,
                                    std::optional<std::size_t> focus = {});

} // namespace raystack
