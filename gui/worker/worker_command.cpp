#include "worker/worker_command.h"

#include "style/text.h"

#include <QGuiApplication>

namespace raystack::gui {

QStringList WorkerCommand::flags() const {
    QStringList words{"--device", QString::fromStdString(device)};
    if (cpu_threads > 0) words << "--cpu-threads" << QString::number(cpu_threads);
    if (is_remote()) words << "--remote=" + QString::fromStdString(remote.host);
    if (is_remote() && !remote.program.empty()) words << "--remote-program=" + from_path(remote.program);
    return words;
}

QProcessEnvironment WorkerCommand::environment() const {
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    if (!is_remote() || QGuiApplication::platformName() == "offscreen") return variables;
    variables.insert("SSH_ASKPASS_REQUIRE", "force"); // nobody is watching the terminal
    if (variables.contains("SSH_ASKPASS")) return variables;
    variables.insert("SSH_ASKPASS", from_path(program.parent_path() / "raystack-editor"));
    variables.insert(asking_variable, "1");
    return variables;
}

} // namespace raystack::gui
