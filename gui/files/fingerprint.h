#pragma once

#include <QByteArray>

#include <string_view>

namespace raystack::gui {

/// Stands for a file's content, in hexadecimal digits. Empty stands for no file.
using Fingerprint = QByteArray;

Fingerprint fingerprint_of(std::string_view bytes);

} // namespace raystack::gui
