// Numbers as people type and read them.
#pragma once

#include <QString>

#include <optional>
#include <string_view>

namespace raystack::gui {

struct NumberFormat {
    bool whole = false;
    std::string_view unit; ///< as declared
};

/// A comma or a point marks the decimals, and the unit may follow. Thousands may be set apart by spaces, by
/// the other mark, or in a whole number by either. Unless whole, the result is exactly a finite float.
std::optional<double> parse_number(const QString& text, const NumberFormat& format);

/// Reads back to the same bits.
QString exact_text(double number, const NumberFormat& format);

/// To that many decimals, without trailing zeros. What would round to zero keeps its first digits.
QString rounded_text(double number, int decimals);

/// "°", " m".
QString unit_suffix(std::string_view unit);

} // namespace raystack::gui
