#pragma once

#include "fields/binding.h"
#include "fields/key_capture.h"

#include <QWidget>

class QVBoxLayout;

namespace raystack::gui {

/// What a field is told about its parameter.
struct FieldState {
    ParameterValue value;
    bool applies = true;
    bool file_missing = false;
};

/// The controls for one parameter. Backspace under the pointer, or the context menu, resets it.
class ValueField : public QWidget {
    Q_OBJECT
public:
    const Binding& binding() const { return binding_; }
    void show_state(const FieldState& state);

    /// Drops any typing or drag that is under way, for the subject is about to change.
    virtual void interrupt() {}

protected:
    explicit ValueField(Binding binding);

    void add_line(QWidget* line);
    /// It gets the declared help for its tooltip, and is disabled while the parameter does not apply.
    void add_control(QWidget* control) { controls_.push_back(control); }
    const FieldState& state() const { return state_; }
    virtual void follow_state() = 0;

    void enterEvent(QEnterEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void reset();

    Binding binding_;
    FieldState state_;
    bool explained_ = false;
    QVBoxLayout* lines_;
    std::vector<QWidget*> controls_;
    std::optional<KeyCapture> backspace_;
};

/// The field for the binding's type of value. Null for a list, which no one control can show.
ValueField* make_field(const Binding& binding);

} // namespace raystack::gui
