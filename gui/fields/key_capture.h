#pragma once

#include <QObject>

#include <functional>

namespace raystack::gui {

/// While it lives, it has the first say on every key, wherever the focus is and ahead of any shortcut.
class KeyCapture : public QObject {
public:
    /// `wants` chooses keys, and `press` is given those. `press` may destroy the capture.
    KeyCapture(std::function<bool(int key)> wants, std::function<void(int key)> press);

    /// For a drag: Esc calls `cancel`, and no other key does anything.
    explicit KeyCapture(const std::function<void()>& cancel);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::function<bool(int)> wants_;
    std::function<void(int)> press_;
};

} // namespace raystack::gui
