#pragma once

#include "model/exhibit.h"
#include "model/inspection.h"
#include "model/live_render.h"
#include "model/program_runs.h"

namespace raystack::gui {

/// The user's own program, while one is being debugged. Its pictures go to the exhibit, and what is picked in
/// them to the inspection.
class Program : public QObject {
    Q_OBJECT
public:
    struct Compared {
        SharedCapture a, b;
        QString name_a, name_b;
    };

    Program(const LiveRender& render, Exhibit& exhibit, Inspection& inspection);

    /// Builds it, runs it, and lands on its first finding.
    void start(const ProgramSpec& spec);
    /// The same, but it keeps what is picked.
    void rerun();
    void stop();
    void close();

    bool active() const { return runs_ != nullptr; }
    bool busy() const { return active() && runs_->state() != ProgramRuns::State::Idle; }
    bool live() const { return active() && runs_->state() == ProgramRuns::State::Live; }
    const ProgramSpec& spec() const { return spec_; }

    /// What it is doing, or how its last run ended.
    QString status() const;
    bool has_failed() const { return !failure_.isEmpty(); }

    /// Captures the exhibit's marked pixel or thread.
    void capture_marked(const Landing& landing = {});
    /// A thread by its index over the launch, which the exhibit may not have room for.
    void capture_thread(const std::string& kernel, std::uint64_t index, const Landing& landing = {});

    /// Runs the program once more with these terms of RAYSTACK_CAPTURE, and leaves the inspection alone. The
    /// capture is null if the run gave none or was stopped. Nothing is called if the program is closed first.
    void ask(const std::string& request, std::function<void(SharedCapture)> done);

    /// At what is picked, or else wherever the results differ.
    void compare_with(Rival rival);
    const std::optional<Compared>& compared() const { return compared_; }

Q_SIGNALS:
    void changed();
    void started();
    void printed(const QString& text);
    /// The first run is over, or a program that keeps rendering has its first finding.
    void found(const raystack::Finding& finding);
    void comparison_ready();
    void warned(const QString& message);
    /// The inspection holds what was picked.
    void settled();

private:
    using Result = ProgramRuns::Result;

    void launch();
    void take_first(const Result& result);
    void take_frame(const SharedCapture& frame);
    void capture(const std::string& terms, const Landing& landing);
    void note(const Result& result);
    void show_comparison(Compared compared);

    const LiveRender& render_;
    Exhibit& exhibit_;
    Inspection& inspection_;
    ProgramSpec spec_;
    std::unique_ptr<ProgramRuns> runs_;
    std::string picked_; ///< its terms
    int picks_ = 0;
    bool has_frames_ = false;
    QString failure_;
    std::optional<Compared> compared_;
};

} // namespace raystack::gui
