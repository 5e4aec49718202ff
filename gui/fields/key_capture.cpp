#include "fields/key_capture.h"

#include <QCoreApplication>
#include <QKeyEvent>

namespace raystack::gui {

KeyCapture::KeyCapture(std::function<bool(int)> wants, std::function<void(int)> press)
    : wants_(std::move(wants)), press_(std::move(press)) {
    QCoreApplication::instance()->installEventFilter(this);
}

KeyCapture::KeyCapture(const std::function<void()>& cancel)
    : KeyCapture([](int) { return true; },
                 [cancel](int key) {
                     if (key == Qt::Key_Escape) cancel();
                 }) {}

bool KeyCapture::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (!wants_(key)) return false;
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        const auto press = press_;
        press(key);
    }
    return true;
}

} // namespace raystack::gui
