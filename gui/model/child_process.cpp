#include "model/child_process.h"

#include "style/text.h"

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <utility>

namespace raystack::gui {

ChildProcess::~ChildProcess() {
    constexpr int patience_ms = 3000;
    abandon();
    for (QProcess* process : findChildren<QProcess*>()) process->waitForFinished(patience_ms);
}

void ChildProcess::start(const ProgramSpec& spec, const QString& program, const QStringList& arguments,
                         bool merged, const Done& done) {
    abandon();
    process_ = new QProcess(this);
    QProcessEnvironment environment = environment_;
    for (const QString& line : spec.assignments())
        environment.insert(line.section('=', 0, 0), line.section('=', 1));
    process_->setProcessEnvironment(environment);
    process_->setWorkingDirectory(from_path(spec.folder));
    process_->setStandardInputFile(QProcess::nullDevice());
    process_->setProcessChannelMode(merged ? QProcess::MergedChannels : QProcess::SeparateChannels);
    process_->setReadChannel(merged ? QProcess::StandardOutput : QProcess::StandardError);
    process_->setChildProcessModifier([] {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    });

    const auto end = [this, done](const QString& failure) {
        pass_on(true);
        QProcess* ended = std::exchange(process_, nullptr);
        ended->deleteLater();
        done(ended->isOpen() ? ended->readAllStandardOutput() : QByteArray(), failure);
    };
    connect(process_, &QProcess::readyRead, this, [this] { pass_on(false); });
    connect(process_, &QProcess::errorOccurred, this, [this, end, program](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) end("could not be started: " + process_->errorString());
    });
    connect(process_, &QProcess::finished, this, [end](int code, QProcess::ExitStatus status) {
        if (status == QProcess::CrashExit) return end("was ended by a signal");
        end(code == 0 ? QString() : QString("exited with code %1").arg(code));
    });
    process_->start(program, arguments);
}

void ChildProcess::stop() {
    if (process_ == nullptr || process_->processId() <= 0) return;
    if (kill(-static_cast<pid_t>(process_->processId()), SIGTERM) != 0) process_->terminate();
}

void ChildProcess::abandon() {
    if (process_ == nullptr) return;
    stop();
    process_->disconnect(this);
    connect(process_, &QProcess::finished, process_, &QObject::deleteLater);
    process_ = nullptr;
    unprinted_.clear();
}

void ChildProcess::pass_on(bool ended) {
    constexpr qsizetype most_bytes = 1 << 16; // of a flood, only the end is worth laying out
    if (process_->isOpen()) unprinted_ += process_->readAll();
    if (unprinted_.size() > most_bytes) unprinted_ = "…" + unprinted_.last(most_bytes);
    if (ended && !unprinted_.isEmpty() && !unprinted_.endsWith('\n')) unprinted_ += '\n';
    const qsizetype end = unprinted_.lastIndexOf('\n');
    if (end < 0) return;
    const QString text = QString::fromUtf8(unprinted_.first(end));
    unprinted_.remove(0, end + 1);
    emit printed(text);
}

} // namespace raystack::gui
