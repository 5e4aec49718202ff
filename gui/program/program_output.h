#pragma once

#include <QPlainTextEdit>

namespace raystack::gui {

/// What the build and the program print, with errors and warnings in colour.
class ProgramOutput : public QPlainTextEdit {
public:
    ProgramOutput();

    void add(const QString& text);
};

} // namespace raystack::gui
