#pragma once

#include <QMessageBox>

#include <functional>
#include <vector>

namespace raystack::gui {

struct Answer {
    QString id; ///< its button's object name
    QString text;
    QMessageBox::ButtonRole role;
    std::function<void()> run;
};

/// Opens a message box with these answers and Cancel, and returns at once. Enter gives the first answer
/// unless that is destructive.
void ask(QWidget& parent, const QString& title, const QString& text, const std::vector<Answer>& answers);

} // namespace raystack::gui
