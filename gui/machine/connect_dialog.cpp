#include "machine/connect_dialog.h"

#include "style/label.h"
#include "style/text.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>

namespace raystack::gui {
namespace {

constexpr const char* hosts_key = "remote/hosts";
constexpr const char* remote_programs_key = "remote/programs";

/// Those that were used, the latest first, and then those that the user's ssh config names.
QStringList known_hosts() {
    static const QRegularExpression host_line(R"(^\s*Host[\s=]+([^#]*))",
                                              QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression pattern("[*?!]");
    QStringList hosts = QSettings().value(hosts_key).toStringList();
    QFile config(QDir::home().filePath(".ssh/config"));
    for (bool readable = config.open(QIODevice::ReadOnly); readable && !config.atEnd();) {
        for (const QString& name :
             host_line.match(QString::fromUtf8(config.readLine())).captured(1).simplified().split(' '))
            if (!name.isEmpty() && !name.contains(pattern)) hosts << name;
    }
    hosts.removeDuplicates();
    return hosts;
}

void remember_machine(const QString& host, const QString& program) {
    QSettings settings;
    QStringList hosts = QStringList{host} + settings.value(hosts_key).toStringList();
    hosts.removeDuplicates();
    QVariantMap programs = settings.value(remote_programs_key).toMap();
    programs[host] = program;
    settings.setValue(hosts_key, hosts.mid(0, 10));
    settings.setValue(remote_programs_key, programs);
}

} // namespace

void ask_for_machine(QWidget& parent, const remote::Address& current,
                     const std::function<void(const remote::Address&)>& chosen) {
    auto* dialog = new QDialog(&parent);
    dialog->setObjectName("connect");
    dialog->setWindowTitle("Connect to a Server");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setMinimumWidth(520);

    auto* about = new Label("connect.about", Tone::Dim);
    about->setText(
        "The server renders, through your own ssh with its config and keys. It needs the same version of "
        "RayStack. Your files stay on this computer; the server keeps a cache of what it is sent.");
    about->setWordWrap(true);
    auto* host = new QComboBox;
    host->setObjectName("connect.host");
    host->setEditable(true);
    host->lineEdit()->setPlaceholderText("A name from ~/.ssh/config, or USER@HOST");
    auto* program = new QLineEdit;
    program->setObjectName("connect.program");
    program->setPlaceholderText("raystack, on its PATH or in ~/.local/bin");
    program->setToolTip("The path of the program on the server");
    auto* objection = new Label("connect.objection", Tone::Bad);
    objection->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("C&onnect", QDialogButtonBox::AcceptRole)->setDefault(true);

    auto* form = new QFormLayout(dialog);
    form->setLabelAlignment(Qt::AlignRight | Qt::AlignVCenter);
    form->addRow(about);
    form->addRow("Host", host);
    form->addRow("Program", program);
    form->addRow(objection);
    form->addRow(buttons);

    QObject::connect(host, &QComboBox::currentTextChanged, program, [=](const QString& name) {
        const QVariantMap programs = QSettings().value(remote_programs_key).toMap();
        if (programs.contains(name)) program->setText(programs[name].toString());
        objection->clear();
    });
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=] {
        const QString name = host->currentText().trimmed(), path = program->text().trimmed();
        const remote::Address address{name.toStdString(), to_path(path)};
        try {
            remote::check_address(address);
        } catch (const InputError& error) {
            objection->setText(name.isEmpty() ? "Name a host." : shown_text(error.cause()) + ".");
            return dialog->adjustSize();
        }
        remember_machine(name, path);
        dialog->accept();
        chosen(address);
    });

    host->addItems(known_hosts());
    if (!current.host.empty()) {
        host->setCurrentText(QString::fromStdString(current.host));
        program->setText(from_path(current.program));
    }
    host->lineEdit()->selectAll();
    host->setFocus();
    dialog->resize(dialog->minimumWidth(), dialog->heightForWidth(dialog->minimumWidth()));
    dialog->open();
}

} // namespace raystack::gui
