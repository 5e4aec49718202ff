#include "files/errands.h"

namespace raystack::gui {

void Errands::run(const std::function<Sequel()>& work, const std::function<void(const Failure&)>& failed) {
    pool_.start([this, work, failed] {
        Sequel sequel;
        try {
            sequel = work();
        } catch (const std::exception&) {
            if (failed) sequel = [failed, failure = std::current_exception()] { failed(failure); };
        }
        if (sequel) QMetaObject::invokeMethod(this, sequel, Qt::QueuedConnection);
    });
}

void Errands::after(const Sequel& sequel) {
    run([sequel] { return sequel; });
}

} // namespace raystack::gui
