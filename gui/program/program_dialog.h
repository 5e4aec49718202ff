#pragma once

#include "model/program_spec.h"

#include <QDialog>

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;

namespace raystack::gui {

class Label;

/// Asks what to debug. It remembers each program's arguments, folder, environment and build command.
class ProgramDialog : public QDialog {
    Q_OBJECT
public:
    /// Starts from `current`, or if that is null from the program that was debugged last.
    ProgramDialog(QWidget& parent, const ProgramSpec* current);

Q_SIGNALS:
    void chosen(const raystack::gui::ProgramSpec& spec);

private:
    void fill(const ProgramSpec& spec);
    ProgramSpec spec() const;
    void follow_target();
    void submit();

    ProgramSpec current_;
    QLineEdit* target_;
    QLineEdit* arguments_;
    QLineEdit* folder_;
    QPlainTextEdit* environment_;
    QLineEdit* build_;
    QLineEdit* flags_;
    QCheckBox* shapes_;
    QCheckBox* sends_folder_;
    Label* objection_;
};

} // namespace raystack::gui
