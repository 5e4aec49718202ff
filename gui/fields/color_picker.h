#pragma once

#include "scene/scene.h"

#include <QFrame>

namespace raystack::gui {

/// A popup with a square of saturation and value over a strip of hues, both in sRGB. Esc cancels it; Enter or
/// a click outside keeps the colour. A colour brighter than white keeps its multiple of white.
class ColorPicker : public QFrame {
    Q_OBJECT
public:
    static constexpr QRect square{8, 8, 200, 130};
    static constexpr QRect strip{8, 146, 200, 16};

    ColorPicker(Color linear, QWidget* parent);
    void cancel();

Q_SIGNALS:
    void moved(raystack::Color linear);
    void ended(bool kept);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QColor shown() const { return QColor::fromHsvF(hue_, saturation_, value_); }

    float gain_;
    float hue_ = 0;
    float saturation_ = 0;
    float value_ = 0;
    QRect dragged_; ///< `square`, `strip` or null
    bool kept_ = true;
};

} // namespace raystack::gui
