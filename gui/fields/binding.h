#pragma once

#include "model/document.h"
#include "scene/declaration.h"

namespace raystack::gui {

/// The part of the scene that a form shows.
struct Subject {
    Id id;
    QString name; ///< for the history; empty for the settings
};

/// Joins a field to one parameter of its form's subject, whatever type that has.
struct Binding {
    Document& document;
    const Subject& subject;
    const Declaration& declared;
    QString id; ///< "material.roughness"
    ParameterValue default_value;
    std::function<void(Scene&, const Id&, const ParameterValue&)> assign;

    /// "Roughness of glass".
    QString label() const;

    void set(const ParameterValue& value) const;
    void preview(const ParameterValue& value) const;
    /// Makes one step of the previews, or drops them.
    void end_preview(bool keep) const;
    /// Tells the user that the text is no value of this parameter.
    void refuse(const QString& text) const;
};

} // namespace raystack::gui
