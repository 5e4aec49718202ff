#include "style/label.h"

#include <QStyle>
#include <QVariant>

#include <array>

namespace raystack::gui {

Label::Label(const QString& id, Tone tone) {
    setObjectName(id);
    setTextFormat(Qt::PlainText);
    set_tone(tone);
}

void Label::set_tone(Tone tone) {
    constexpr std::array names = {"normal", "dim", "good", "warning", "bad"};
    const QString name = names.at(static_cast<std::size_t>(tone));
    if (property("tone").toString() == name) return;
    setProperty("tone", name);
    style()->unpolish(this);
    style()->polish(this);
}

void Label::show_text(const QString& text) {
    setText(text);
    setHidden(text.isEmpty());
}

} // namespace raystack::gui
