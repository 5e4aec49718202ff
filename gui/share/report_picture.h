#pragma once

#include "model/session.h"

namespace raystack::gui {

/// "Pixel 24, 16 · sample 3 of 64 · seed 0", and then the device and version, and any first finding.
QStringList report_caption(Session& session);

/// The picture with the pixel marked, beside a magnified inset and above the caption. Either may be missing.
QImage report_picture(const QImage& picture, std::optional<Pixel> pixel, const QStringList& caption);

} // namespace raystack::gui
