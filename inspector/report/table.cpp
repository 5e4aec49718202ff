#include "report/table.h"

#include "report/text_report.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack {

std::string text_table(const std::vector<TableRow>& rows, const std::string& margin) {
    constexpr std::size_t widest = 48; // a longer cell pushes its own row along, and no other
    std::vector<std::size_t> widths;
    for (const TableRow& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column + 1 < row.size(); ++column)
            widths[column] = std::clamp(printable(row[column]).size(), widths[column], widest);
    }
    std::string text;
    for (const TableRow& row : rows) {
        std::string line = margin;
        for (std::size_t column = 0; column < row.size(); ++column)
            line += fmt::format("{:<{}}  ", printable(row[column]), std::max<std::size_t>(widths[column], 1));
        text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

std::vector<TableRow> abridged_rows(std::vector<TableRow> rows, std::size_t most,
                                    std::optional<std::size_t> focus) {
    if (rows.size() <= most + 1) return rows;
    const std::size_t end = focus ? std::clamp(*focus + 2, most, rows.size()) : rows.size();
    const auto cut = [&](std::size_t from, std::size_t to) {
        if (to <= from + 1) return;
        rows[from] = {fmt::format("... {} more; --json has them all", to - from)};
        rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(from + 1),
                   rows.begin() + static_cast<std::ptrdiff_t>(to));
    };
    cut(end, rows.size());
    cut(most / 2, end - (most - most / 2));
    return rows;
}

} // namespace raystack
