#include "worker/failure.h"

namespace raystack::gui {

QString message_of(const Failure& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    }
}

} // namespace raystack::gui
