// How every panel words a step and its values.
#pragma once

#include "analysis/value.h"

#include <QIcon>
#include <QString>

namespace raystack::gui {

/// A swatch if it is a colour, and otherwise no icon.
QIcon swatch_of(const WatchedValue& value);

/// "0x3f800000 0x00000000".
QString bits_text(const WatchedValue& value);

/// "length 1", for a vector that is no colour. Otherwise empty.
QString length_text(const WatchedValue& value);

/// Whether some of it is NaN or unset.
bool is_suspect(const WatchedValue& value);

/// What a step without values did: "slot 2 of 16", a finding's message.
QString detail_of(const Capture& capture, const Track& track, std::size_t step);

/// With a capital letter.
QString as_title(std::string_view text);

} // namespace raystack::gui
