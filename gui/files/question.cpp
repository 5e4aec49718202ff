#include "files/question.h"

#include "style/theme.h"

#include <QPushButton>

namespace raystack::gui {

void ask(QWidget& parent, const QString& title, const QString& text, const std::vector<Answer>& answers) {
    auto* box = new QMessageBox(&parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle(title);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    box->setIconPixmap(themed_icon("info").pixmap(32));
    QPushButton* cancel = box->addButton(QMessageBox::Cancel);
    cancel->setObjectName("cancel");
    box->setDefaultButton(cancel);
    for (const Answer& answer : answers) {
        QPushButton* button = box->addButton(answer.text, answer.role);
        button->setObjectName(answer.id);
        if (&answer == &answers.front() && answer.role != QMessageBox::DestructiveRole)
            box->setDefaultButton(button);
        // Queued, so that the box is gone before the answer opens another.
        QObject::connect(button, &QPushButton::clicked, &parent, answer.run, Qt::QueuedConnection);
    }
    box->open();
}

} // namespace raystack::gui
