#pragma once

#include <QLabel>

namespace raystack::gui {

enum class Tone { Normal, Dim, Good, Warning, Bad };

/// A label whose text is never taken for markup.
class Label : public QLabel {
public:
    explicit Label(const QString& id, Tone tone = Tone::Normal);

    void set_tone(Tone tone);

    /// Hides the label if the text is empty.
    void show_text(const QString& text);

    /// Lets a layout cut it short, where it would otherwise widen the window.
    void allow_clipping() { setMinimumWidth(1); }
};

} // namespace raystack::gui
