#include "app/ssh_question.h"

#include "app/application.h"
#include "style/label.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QVBoxLayout>

#include <sys/prctl.h>

#include <csignal>
#include <cstdio>

namespace raystack::gui {

bool ask_for_ssh(const char* prompt) {
    prctl(PR_SET_PDEATHSIG, SIGKILL); // nobody wants the answer once ssh has gone
    const std::unique_ptr<QApplication> application = make_application({});
    const QString question = QString::fromLocal8Bit(prompt).trimmed();
    const bool is_about_a_key = question.contains("(yes/no");
    const bool needs_text = !is_about_a_key && qEnvironmentVariableIsEmpty("SSH_ASKPASS_PROMPT");

    QDialog dialog;
    dialog.setWindowTitle("RayStack: ssh asks");
    dialog.setMinimumWidth(460);
    auto* column = new QVBoxLayout(&dialog);
    auto* label = new Label("question");
    label->setText(question);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* answer = new QLineEdit(is_about_a_key ? "yes" : "");
    answer->setEchoMode(QLineEdit::Password);
    auto* buttons = new QDialogButtonBox(is_about_a_key ? QDialogButtonBox::Yes | QDialogButtonBox::No
                                                        : QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    for (QWidget* widget : std::initializer_list<QWidget*>{label, answer, buttons}) column->addWidget(widget);
    answer->setVisible(needs_text);
    answer->setFocus();
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return dialog.exec() == QDialog::Accepted && std::puts(answer->text().toLocal8Bit().constData()) >= 0;
}

} // namespace raystack::gui
