// Names come from files, so nothing here lets one be taken for markup.
#pragma once

#include "capture/capture.h"

#include <QString>

#include <filesystem>
#include <string_view>

namespace raystack::gui {

/// With its control characters spelled out.
QString shown_text(std::string_view text);

/// A tooltip that shows exactly this text. Qt would otherwise guess whether it is HTML.
QString plain_tooltip(const QString& text);

/// "1 ray", "2 rays".
QString counted(std::uint64_t count, const QString& noun);

/// "path.cu:77".
QString shown_place(const Site& site);

/// "0.123 0.5 0", to three digits, for narrow columns.
QString compact_text(const Float3& vector);

QString from_path(const std::filesystem::path& path);
std::filesystem::path to_path(const QString& name);

} // namespace raystack::gui
