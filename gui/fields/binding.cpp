#include "fields/binding.h"

#include "style/text.h"
#include "support/error.h"

namespace raystack::gui {

QString Binding::label() const {
    return shown_text(declared.label) + (subject.name.isEmpty() ? "" : " of " + subject.name);
}

void Binding::set(const ParameterValue& value) const {
    document.edit(label(), [&](Scene& scene) { assign(scene, subject.id, value); });
}

void Binding::preview(const ParameterValue& value) const {
    document.preview([&](Scene& scene) { assign(scene, subject.id, value); });
}

void Binding::end_preview(bool keep) const {
    if (keep)
        document.commit(label());
    else
        document.cancel();
}

void Binding::refuse(const QString& text) const {
    constexpr int longest_quote = 40;
    const std::string quote =
        (text.size() > longest_quote ? text.left(longest_quote) + "…" : text).toStdString();
    Declaration part = declared; // the text was typed for one number of a vector
    if (part.type != ValueType::Integer) part.type = ValueType::Number;
    document.edit(label(), [&](Scene&) {
        throw InputError(std::string(declared.label) + " must be " + part.expectation() + ", not " +
                         to_text(quote));
    });
}

} // namespace raystack::gui
