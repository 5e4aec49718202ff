#include "worker/worker_process.h"

#include "support/error.h"

#include <QFile>
#include <QProcess>

#include <sys/resource.h>

namespace raystack::gui {

WorkerProcess::WorkerProcess(QObject* parent) : QObject(parent), process_(new QProcess(this)) {
    connect(process_, &QProcess::readyReadStandardOutput, this, &WorkerProcess::read_messages);
    connect(process_, &QProcess::readyReadStandardError, this, &WorkerProcess::read_errors);
    connect(process_, &QProcess::finished, this, &WorkerProcess::report_end);
}

WorkerProcess::~WorkerProcess() {
    process_->disconnect(this);
    process_->kill();
    process_->waitForFinished();
}

void WorkerProcess::start(const WorkerCommand& command) {
    process_->setProcessEnvironment(command.environment());
    // On the CPU it keeps every core busy, and the window must come first.
    process_->setChildProcessModifier([] { setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5); });
    process_->start(QFile::decodeName(command.program.c_str()), QStringList{"serve"} + command.flags());
    if (!process_->waitForStarted())
        throw DeviceError("cannot start the worker, which belongs in the editor's folder", command.program);
}

void WorkerProcess::send(const protocol::Message& message) {
    const std::string bytes = protocol::encode(message);
    process_->write(bytes.data(), std::ssize(bytes));
}

qint64 WorkerProcess::id() const {
    return process_->processId();
}

void WorkerProcess::dismiss() {
    blockSignals(true);
    process_->kill();
    deleteLater();
}

void WorkerProcess::read_messages() {
    const QByteArray bytes = process_->readAllStandardOutput();
    emit transferred(bytes.size());
    try {
        decoder_.feed({bytes.constData(), static_cast<std::size_t>(bytes.size())});
        while (const std::optional<protocol::Message> message = decoder_.next()) emit received(*message);
    } catch (const std::exception& error) {
        process_->disconnect(this);
        process_->kill();
        emit ended(std::string("could not be understood: ") + error.what());
    }
}

void WorkerProcess::read_errors() {
    constexpr qsizetype kept_bytes = 1024;
    errors_ = (errors_ + process_->readAllStandardError()).right(kept_bytes);
}

void WorkerProcess::report_end() {
    std::string how = process_->exitStatus() == QProcess::CrashExit
                          ? "crashed or was killed"
                          : "exited with code " + std::to_string(process_->exitCode());
    const QByteArray last_line = errors_.trimmed().split('\n').last();
    if (!last_line.isEmpty()) how += " (" + last_line.toStdString() + ")";
    emit ended(how);
}

} // namespace raystack::gui
