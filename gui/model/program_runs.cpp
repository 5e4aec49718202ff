#include "model/program_runs.h"

#include "analysis/image_difference.h"
#include "capture/capture_file.h"
#include "capture/program_sources.h"
#include "report/text_report.h"
#include "style/text.h"
#include "support/error.h"
#include "support/file.h"

#include <raystack/probe/host/frames.h>

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>

#include <fmt/core.h>

#include <utility>

namespace raystack::gui {
namespace {

namespace fs = std::filesystem;

/// Sets `verified`, and says why if that is not true.
std::string check_against(Capture& capture, const SharedCapture& shown) {
    const ProgramRun& run = *capture.program;
    if (run.frame)
        return fmt::format("This is frame {}, captured as the program rendered it, so nothing was replayed",
                           *run.frame);
    if (!shown) return "This is the program's first run, so there is nothing to compare it with";
    for (const PublishedImage& before : shown->capture.program->images) {
        const auto now = std::ranges::find(run.images, before.name, &PublishedImage::name);
        const auto difference =
            now != run.images.end() ? std::optional(compare_images(before, *now, 0)) : std::nullopt;
        capture.verified = difference && difference->equal();
        if (*capture.verified) continue;
        const std::string name = printable(before.name);
        if (!difference) return fmt::format(R"(Running the program again did not give the image "{}")", name);
        return fmt::format(
            R"(Running the program again gave another "{}" ({}): it depends on timing, chance or )"
            "input that has changed",
            name,
            difference->differing > 0 ? raystack::counted(difference->differing, "pixel") + " changed"
                                      : "its size changed");
    }
    return capture.verified ? "" : "The program has no image to compare this run with";
}

/// From what `raystack --json` printed.
QString failure_in(const QByteArray& report, const QString& ending) {
    const QJsonDocument document = QJsonDocument::fromJson(report);
    if (!document.isObject()) return "raystack probe " + ending;
    const QJsonObject error = document.object()["error"].toObject();
    return shown_text(error["message"].toString().toStdString());
}

} // namespace

/// Used on the errands' thread alone.
class ProgramRuns::Reader {
public:
    explicit Reader(const ProgramSpec& spec) : folders_{spec.folder, spec.target.parent_path()} {}

    /// Removes the file. Null if there is none.
    SharedCapture take(const fs::path& file, const SharedCapture& shown = {}) {
        const fs::path taken = file.parent_path() / "taken";
        std::error_code absent;
        fs::rename(file, taken, absent);
        if (absent) return {};
        Capture capture = load_capture(taken);
        if (!capture.program) throw DeviceError("this is not a program's capture", file);
        for (const auto& [name, text] : sources_) capture.sources[name] = text;
        read_program_sources(capture, folders_);
        sources_ = capture.sources;
        std::string verdict = check_against(capture, shown);
        const auto analysed = std::const_pointer_cast<AnalysedCapture>(analyse(std::move(capture)));
        analysed->verdict = std::move(verdict);
        return analysed;
    }

private:
    std::vector<fs::path> folders_;
    std::map<std::string, std::string> sources_; ///< as first read, since later edits are not in the build
};

ProgramRuns::ProgramRuns(ProgramSpec spec, WorkerCommand raystack)
    : spec_(std::move(spec)), raystack_(std::move(raystack)),
      scratch_(QDir::temp().absoluteFilePath("raystack-program-XXXXXX")),
      reader_(std::make_shared<Reader>(spec_)) {
    constexpr int between_polls_ms = 20;
    raystack_.program = fs::absolute(raystack_.program);
    child_.set_environment(raystack_.environment());
    poll_timer_.setInterval(between_polls_ms);
    connect(&poll_timer_, &QTimer::timeout, this, [this] {
        if (!polling_) poll();
    });
    connect(&child_, &ChildProcess::printed, this, &ProgramRuns::printed);
}

void ProgramRuns::start(Job first) {
    current_ = first_ = std::move(first);
    stopping_ = false;
    if (!scratch_.isValid())
        return finish({.failure = "Cannot make a temporary folder: " + scratch_.errorString()});
    built_ || raystack_.is_remote() || spec_.build.trimmed().isEmpty() ? run(true) : build();
}

void ProgramRuns::add(Job job) {
    if (job.replaceable) std::erase_if(waiting_, [](const Job& old) { return old.replaceable; });
    waiting_.push_back(std::move(job));
    advance();
}

void ProgramRuns::stop() {
    stopping_ = state_ != State::Idle;
    child_.stop();
    drop_waiting();
}

void ProgramRuns::drop_waiting() {
    if (asked_) waiting_.push_front(*std::exchange(asked_, {}));
    for (const Job& job : std::exchange(waiting_, {})) job.done({});
}

void ProgramRuns::enter(State state) {
    if (std::exchange(state_, state) != state) emit changed();
}

fs::path ProgramRuns::file(const char* name) const {
    return to_path(scratch_.path()) / name;
}

void ProgramRuns::build() {
    enter(State::Building);
    emit printed("$ " + spec_.build);
    child_.start(spec_, "/bin/sh", {"-c", spec_.build}, true,
                 [this](const QByteArray&, const QString& failure) {
                     built_ = failure.isEmpty() && !stopping_;
                     if (built_) return run(true);
                     drop_waiting();
                     finish({.failure = stopping_ ? "" : "The build command " + failure + "."});
                 });
}

void ProgramRuns::advance() {
    if (waiting_.empty() || asked_ || (state_ != State::Idle && state_ != State::Live)) return;
    if (state_ == State::Live && (stopping_ || !child_.running())) return;
    if (state_ == State::Idle && endless_) return start(first_);
    Job job = std::move(waiting_.front());
    waiting_.pop_front();
    if (state_ == State::Idle) {
        current_ = std::move(job);
        emit printed(current_->terms.empty() ? "Running again"
                                             : "Running again for " + shown_text(current_->terms));
        return run(false);
    }
    if (!job.against.isEmpty()) {
        job.done({.failure = "Builds are compared by whole runs, and this program keeps rendering."});
        return advance();
    }
    asked_ = std::move(job);
    errands_.run(
        [request = file(probe::live_request_file), terms = asked_->terms + (spec_.shapes ? ";shapes" : "")] {
            write_file(request, terms);
            return Errands::Sequel();
        });
}

void ProgramRuns::run(bool may_stay) {
    QStringList flags{"--json",
                      "--relay",
                      "--time-limit=1e9",
                      "--builds",
                      from_path(file("builds")),
                      "-o",
                      from_path(file("run.rcapture"))};
    flags << raystack_.flags();
    if (raystack_.is_remote()) flags << spec_.flags_for_server();
    if (!current_->terms.empty()) flags << "--terms" << QString::fromStdString(current_->terms);
    if (!current_->against.isEmpty())
        flags << "--against" << current_->against << "--against-output" << from_path(file("rival.rcapture"));
    if (may_stay) {
        flags << "--live" << scratch_.path();
        poll_timer_.start();
    }
    enter(State::Running);
    child_.start(
        raystack_.is_remote() ? ProgramSpec{.folder = spec_.folder} : spec_, from_path(raystack_.program),
        spec_.command(flags), false,
        [this](const QByteArray& report, const QString& ending) { collect(failure_in(report, ending)); });
}

void ProgramRuns::collect(const QString& failure) {
    if (poll_timer_.isActive()) poll();
    poll_timer_.stop();
    errands_.run(
        [this, failure, reader = reader_, folder = file(""), shown = current_->shown] {
            std::error_code ignored;
            fs::remove(folder / probe::live_request_file, ignored);
            const Result result{reader->take(folder / "run.rcapture", shown),
                                reader->take(folder / "rival.rcapture"), failure};
            return [this, result] { finish(result); };
        },
        [this](const Failure& unread) { finish({.failure = message_of(unread)}); });
}

void ProgramRuns::finish(const Result& result) {
    const bool stopped = std::exchange(stopping_, false);
    if (state_ == State::Live) endless_ = stopped || !result.failure.isEmpty();
    if (asked_) waiting_.push_front(*std::exchange(asked_, {}));
    if (endless_ && !stopped) drop_waiting();
    const Job job = *std::exchange(current_, {});
    enter(State::Idle);
    job.done(stopped ? Result{result.capture} : result);
    advance();
}

void ProgramRuns::poll() {
    polling_ = true;
    errands_.run(
        [this, reader = reader_, folder = file("")] {
            return [this, answer = reader->take(folder / probe::live_answer_file),
                    frame = reader->take(folder / probe::live_frame_file)] {
                polling_ = false;
                if (!answer && !frame) return;
                enter(State::Live);
                emit framed(frame ? frame : answer);
                if (answer && asked_) std::exchange(asked_, {})->done({.capture = answer, .from_live = true});
                advance();
            };
        },
        [this](const Failure& unread) {
            polling_ = false;
            emit printed("error: " + message_of(unread));
        });
}

} // namespace raystack::gui
