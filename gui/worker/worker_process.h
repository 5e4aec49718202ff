#pragma once

#include "protocol/framing.h"
#include "worker/worker_command.h"

#include <QObject>

class QProcess;

namespace raystack::gui {

/// One run of `raystack serve`, and the messages that cross its pipes. Destroying it ends the process.
class WorkerProcess : public QObject {
    Q_OBJECT
public:
    explicit WorkerProcess(QObject* parent);
    ~WorkerProcess() override;

    /// Throws DeviceError if the program cannot be run.
    void start(const WorkerCommand& command);
    void send(const protocol::Message& message);
    qint64 id() const;

    /// Ends the process and deletes this object, with no further signal. Safe from inside one.
    void dismiss();

Q_SIGNALS:
    void received(const raystack::protocol::Message& message);

    /// That many more bytes came, which need not end a message.
    void transferred(qint64 bytes);

    /// It crashed, exited or stopped making sense. `how` continues the sentence "The worker ...".
    void ended(const std::string& how);

private:
    void read_messages();
    void read_errors();
    void report_end();

    QProcess* process_;
    protocol::Decoder decoder_;
    QByteArray errors_; ///< the end of its standard error
};

} // namespace raystack::gui
