#pragma once

#include "model/program_spec.h"

#include <QProcess>

#include <functional>

namespace raystack::gui {

/// One child at a time, in a program's folder and environment. It is asked to end, never killed, so that
/// `raystack probe` can take the user's program with it and save what was recorded.
class ChildProcess : public QObject {
    Q_OBJECT
public:
    /// `failure` is empty if it gave the exit code 0.
    using Done = std::function<void(const QByteArray& standard_output, const QString& failure)>;

    ~ChildProcess() override;

    /// What a program's own variables are added to.
    void set_environment(const QProcessEnvironment& environment) { environment_ = environment; }

    /// With `merged`, its standard output is printed too.
    void start(const ProgramSpec& spec, const QString& program, const QStringList& arguments, bool merged,
               const Done& done);
    bool running() const { return process_ != nullptr; }

    /// `done` still follows.
    void stop();
    /// Nothing more is heard of it.
    void abandon();

Q_SIGNALS:
    /// Whole lines, without the last one's end.
    void printed(const QString& text);

private:
    void pass_on(bool ended);

    QProcess* process_ = nullptr;
    QProcessEnvironment environment_ = QProcessEnvironment::systemEnvironment();
    QByteArray unprinted_;
};

} // namespace raystack::gui
