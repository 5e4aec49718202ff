#pragma once

#include "edit/parameter_edits.h"
#include "fields/section.h"
#include "fields/value_field.h"
#include "style/text.h"

#include <map>

namespace raystack::gui {

/// The part of a `Form` that does not depend on what it shows.
class FormBase : public QWidget {
public:
    const Subject& subject() const { return subject_; }

    /// To add rows to. A heading that no parameter has comes last.
    Section& section(std::string_view heading);

    /// Puts a control to the right of a parameter's field.
    void add_beside(std::string_view key, QWidget* control);

protected:
    FormBase();

    void add_field(const Binding& binding);
    void turn_to(Subject subject);
    void show_state(const Declaration& declared, const FieldState& state);
    void hideEvent(QHideEvent* event) override;

private:
    struct Row {
        QWidget* label;
        ValueField* field;
    };

    void interrupt();

    Subject subject_;
    std::map<std::string_view, Section*> sections_;
    std::map<std::string_view, Row> rows_; ///< by key
};

/// A field for each declared parameter of `Owner`. Its widgets are made once, whatever it goes on to show.
template <class Owner>
class Form : public FormBase {
public:
    /// The fields are named "`prefix`.key".
    Form(Document& document, const QString& prefix) {
        for (const Parameter<Owner>& declared : parameters<Owner>())
            add_field({document, subject(), declared, prefix + "." + shown_text(declared.key),
                       declared.get(Owner{}),
                       [&declared](Scene& scene, const Id& id, const ParameterValue& value) {
                           edit_parameter(scene, id, declared, value);
                       }});
    }

    /// Hides the form if `part` is null.
    void show_part(const Owner* part, const Subject& whose = {}) {
        setVisible(part != nullptr);
        if (part == nullptr) return;
        turn_to(whose);
        bool missing = false;
        if constexpr (requires { part->asset; }) missing = lacks_its_file(*part);
        for (const Parameter<Owner>& declared : parameters<Owner>())
            show_state(declared, {declared.get(*part), declared.applies(*part), missing});
    }
};

} // namespace raystack::gui
