#pragma once

#include "files/errands.h"
#include "model/child_process.h"
#include "worker/analysed_capture.h"
#include "worker/worker_command.h"

#include <QTemporaryDir>
#include <QTimer>

#include <deque>

namespace raystack::gui {

/// Builds a program once, and gets captures from it one at a time: each by a run of `raystack probe`, or from
/// the next frame while the program keeps rendering.
class ProgramRuns : public QObject {
    Q_OBJECT
public:
    enum class State { Idle, Building, Running, Live };

    struct Result {
        SharedCapture capture; ///< null if there is none
        SharedCapture rival;
        QString failure;
        bool from_live = false; ///< it is a frame of the program that is still running
    };

    struct Job {
        std::string terms;        ///< of RAYSTACK_CAPTURE; empty leaves the choice to `against`
        QString against;          ///< a build, as `--against` names it
        SharedCapture shown;      ///< whose images the run should reproduce
        bool replaceable = false; ///< by a later job that is so too
        std::function<void(const Result&)> done;
    };

    ProgramRuns(ProgramSpec spec, WorkerCommand raystack);

    /// If the program goes on rendering, it is kept alive, and this job is done only when it ends.
    void start(Job first);
    void add(Job job);

    /// The job under way ends with what has been recorded, and those that wait with nothing.
    void stop();

    State state() const { return state_; }

Q_SIGNALS:
    void changed();
    void printed(const QString& text);
    /// Each frame of a program that keeps rendering, unless the editor falls behind.
    void framed(const raystack::gui::SharedCapture& frame);

private:
    class Reader;

    void enter(State state);
    void build();
    void advance();
    void run(bool may_stay);
    void collect(const QString& failure);
    void finish(const Result& result);
    void poll();
    void drop_waiting();
    std::filesystem::path file(const char* name) const;

    ProgramSpec spec_;
    WorkerCommand raystack_;
    QTemporaryDir scratch_;
    std::shared_ptr<Reader> reader_;
    std::optional<Job> current_; ///< that the child was started for
    std::optional<Job> asked_;   ///< of a live program's next frame
    std::deque<Job> waiting_;
    Job first_;
    State state_ = State::Idle;
    bool built_ = false;
    bool endless_ = false; ///< it kept rendering and never came to an end, so no run of it may be waited for
    bool stopping_ = false;
    bool polling_ = false;
    QTimer poll_timer_;
    ChildProcess child_;
    Errands errands_;
};

} // namespace raystack::gui
