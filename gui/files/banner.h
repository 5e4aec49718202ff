#pragma once

#include <QWidget>

#include <functional>

class QPushButton;

namespace raystack::gui {

class Label;

/// A line of text with buttons, above the views. It takes no room while it has no text, and blocks nothing.
class Banner : public QWidget {
public:
    /// The text's label is named `id` + ".text".
    Banner(const QString& id, const QString& icon);

    /// The button is named `id` + "." + `name`.
    QPushButton* add_button(const QString& name, const QString& text, const QString& help,
                            const std::function<void()>& run);

    /// Hides the banner if the text is empty.
    void show_text(const QString& text);

private:
    Label* text_;
};

} // namespace raystack::gui
