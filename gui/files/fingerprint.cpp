#include "files/fingerprint.h"

#include <QCryptographicHash>

namespace raystack::gui {

Fingerprint fingerprint_of(std::string_view bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha1).toHex();
}

} // namespace raystack::gui
