#include "model/build_state.h"

#include "scene/identical.h"
#include "style/text.h"
#include "support/error.h"

namespace raystack::gui {

void BuildState::follow(const Scene& scene, protocol::Revision revision) {
    if (scene.settings.integrator != integrator_ || scene.kernel.file != kernel_.file) parameters_.clear();
    if (!same_code(scene)) {
        code_since_ = revision;
        compiling_ = false;
        report_.reset();
    }
    if (!same_run(scene)) {
        run_since_ = revision;
        fault_.reset();
    }
    integrator_ = scene.settings.integrator;
    kernel_ = scene.kernel;
}

void BuildState::retry() {
    if (failed()) report_.reset();
    fault_.reset();
}

bool BuildState::note_compiling(protocol::Revision revision) {
    if (revision < code_since_ || compiling_ || halted()) return false;
    compiling_ = true;
    report_.reset();
    return true;
}

/// The first report stays, since it tells what the compiler did, and the later ones only that it was cached.
bool BuildState::note_report(protocol::Revision revision, const BuildReport& report) {
    if (revision < code_since_ || (report_ && report_->succeeded == report.succeeded &&
                                   (report.succeeded || report_->diagnostics == report.diagnostics)))
        return false;
    compiling_ = false;
    report_ = report;
    if (report.succeeded) parameters_ = report.parameters;
    return true;
}

bool BuildState::note_fault(protocol::Revision revision, const Fault& fault) {
    if (revision < run_since_ || halted()) return false;
    compiling_ = false;
    fault_ = fault;
    return true;
}

bool BuildState::halts(const Scene& scene) const {
    return (failed() && same_code(scene)) || (fault_ && same_run(scene));
}

QString BuildState::subject() const {
    if (integrator_ == Integrator::Kernel) return shown_text(kernel_.file.filename().string());
    return integrator_ == Integrator::Path ? "the path tracer" : "the Whitted tracer";
}

QString BuildState::hindrance() const {
    if (compiling_) return "Compiling " + subject() + "…";
    if (!halted()) return {};
    QString name = subject();
    if (integrator_ != Integrator::Kernel) name[0] = name[0].toUpper();
    return name + (failed() ? " did not compile" : " was stopped");
}

QString BuildState::cause() const try {
    std::rethrow_exception(fault_ ? fault_->failure : failure_of(*report_));
} catch (const Error& error) {
    if (error.file() != kernel_.file)
        return shown_text(Error(error.cause(), error.file().filename(), error.line()).what());
    return (error.line() ? QString("line %1: ").arg(*error.line()) : "") + shown_text(error.cause());
}

bool BuildState::same_code(const Scene& scene) const {
    const Kernel& kernel = scene.kernel;
    return scene.settings.integrator == integrator_ && kernel.file == kernel_.file &&
           asset_hash(kernel) == asset_hash(kernel_) && kernel.arithmetic == kernel_.arithmetic &&
           kernel.debug == kernel_.debug;
}

bool BuildState::same_run(const Scene& scene) const {
    return scene.settings.integrator == integrator_ && identical(scene.kernel, kernel_);
}

} // namespace raystack::gui
