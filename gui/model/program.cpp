#include "model/program.h"

#include "analysis/difference.h"
#include "style/text.h"

#include <fmt/core.h>

#include <utility>

namespace raystack::gui {

Program::Program(const LiveRender& render, Exhibit& exhibit, Inspection& inspection)
    : render_(render), exhibit_(exhibit), inspection_(inspection) {}

void Program::start(const ProgramSpec& spec) {
    close();
    spec_ = spec;
    launch();
}

void Program::rerun() {
    if (!active()) return;
    inspection_.mark_outdated();
    launch();
}

void Program::stop() {
    if (active()) runs_->stop();
}

void Program::close() {
    if (!active()) return;
    runs_.reset();
    picked_.clear();
    failure_.clear();
    compared_.reset();
    emit changed();
}

void Program::launch() {
    runs_ = std::make_unique<ProgramRuns>(spec_, render_.command());
    has_frames_ = false;
    failure_.clear();
    compared_.reset();
    connect(runs_.get(), &ProgramRuns::changed, this, &Program::changed);
    connect(runs_.get(), &ProgramRuns::printed, this, &Program::printed);
    connect(runs_.get(), &ProgramRuns::framed, this, &Program::take_frame);
    emit started();
    runs_->start({.terms = "thread:0", .done = [this](const Result& result) { take_first(result); }});
}

QString Program::status() const {
    if (!active()) return {};
    const SharedCapture& shown = exhibit_.capture();
    switch (runs_->state()) {
    case ProgramRuns::State::Building: return "building…";
    case ProgramRuns::State::Running:
        return shown || !spec_.is_source() ? "running…" : "building and running…";
    case ProgramRuns::State::Live:
        return QString("rendering frame %1").arg(shown ? shown->capture.program->frame.value_or(0) : 0);
    case ProgramRuns::State::Idle: break;
    }
    if (has_failed()) return failure_;
    if (!shown || has_frames_ || !shown->capture.program->finished) return "stopped";
    return shown->findings.empty() ? "no findings" : counted(shown->findings.size(), "finding");
}

void Program::note(const Result& result) {
    failure_ = result.failure;
    if (has_failed()) {
        emit printed("error: " + failure_);
        emit warned(failure_);
    }
    emit changed();
}

void Program::take_first(const Result& result) {
    const SharedCapture& first = result.capture;
    if (first && !has_frames_) exhibit_.show(first);
    note(result);
    if (!first || (has_frames_ && !has_failed())) return;
    for (const std::string& warning : first->capture.program->warnings)
        emit printed("warning: " + shown_text(warning));

    // A run that was stopped might never end, and one that failed has shown all that it will.
    const bool repeatable = first->capture.program->finished && !has_frames_;
    if (repeatable && !picked_.empty()) {
        capture(picked_, {});
    } else {
        inspection_.show(first);
        exhibit_.mark_subject_of(first->capture);
        if (repeatable && !first->findings.empty()) emit found(first->findings.front());
    }
    if (repeatable) compare_with(spec_.rival);
}

void Program::take_frame(const SharedCapture& frame) {
    exhibit_.show(frame);
    const bool is_first = !std::exchange(has_frames_, true);
    if (is_first && !picked_.empty())
        capture(picked_, {});
    else if (picked_.empty() && !frame->findings.empty() && frame->capture.program->frame)
        emit found(frame->findings.front());
    emit changed();
}

void Program::capture_marked(const Landing& landing) {
    const std::optional<Pixel>& marked = exhibit_.marked();
    if (!marked) return;
    if (const LaunchGrid* grid = exhibit_.grid()) {
        if (const auto place = grid->place_at(*marked))
            capture_thread(grid->shape().site.name, grid->index_of(*place), landing);
        return;
    }
    const Pixel pixel = exhibit_.across_flip(*marked);
    capture(fmt::format("pixel:{},{}", pixel.x, pixel.y), landing);
}

void Program::capture_thread(const std::string& kernel, std::uint64_t index, const Landing& landing) {
    const bool can_be_named = !kernel.empty() && kernel.find(';') == std::string::npos;
    capture(fmt::format("thread:{}{}", index, can_be_named ? ";kernel:" + kernel : ""), landing);
}

void Program::capture(const std::string& terms, const Landing& landing) {
    picked_ = terms;
    const auto done = [this, landing, pick = ++picks_](const Result& result) {
        if (pick != picks_) return;
        note(result);
        if (!result.capture) return;
        inspection_.show(result.capture, landing);
        if (result.capture->capture.tracks.empty())
            emit warned(shown_text("Nothing was recorded for " + picked_ + ": no probe is passed there."));
        emit settled();
    };
    runs_->add({.terms = terms, .shown = exhibit_.capture(), .replaceable = true, .done = done});
}

void Program::ask(const std::string& request, std::function<void(SharedCapture)> done) {
    if (!active()) return done(nullptr);
    runs_->add({.terms = request,
                .shown = exhibit_.capture(),
                .done = [this, done = std::move(done)](const Result& result) {
                    note(result);
                    done(result.capture);
                }});
}

void Program::compare_with(Rival rival) {
    if (!active() || rival == Rival::None) return;
    if (rival == Rival::HostCode) {
        ask("thread:0;kernel:host", [this](const SharedCapture& host) {
            if (host && host->capture.tracks.empty())
                emit warned("The program's host code records nothing to compare with.");
            else if (host && inspection_.analysed())
                show_comparison({host, inspection_.analysed(), "host", "kernel"});
        });
        return;
    }
    const QString against = rival == Rival::DebugBuild ? "debug"
                            : rival == Rival::CpuBuild ? "cpu"
                                                       : "disabled";
    const QString own = rival == Rival::DebugBuild ? "release" : rival == Rival::CpuBuild ? "cuda" : "probed";
    const auto done = [=, this](const Result& result) {
        note(result);
        if (result.capture && result.rival) show_comparison({result.capture, result.rival, own, against});
    };
    runs_->add({.terms = picked_, .against = against, .shown = exhibit_.capture(), .done = done});
}

void Program::show_comparison(Compared compared) {
    if (picked_.empty() && compared.b != inspection_.analysed()) {
        picked_ = compared.a->capture.program->request;
        const auto first = compare_captures(compared.a->capture, compared.b->capture).first;
        inspection_.show(compared.a, first ? Landing{first->sample, first->a.site} : Landing{});
        exhibit_.mark_subject_of(compared.a->capture);
    }
    compared_ = std::move(compared);
    emit comparison_ready();
}

} // namespace raystack::gui
