#pragma once

#include "worker/fault.h"

namespace raystack::gui {

/// What has become of a render's integrator: how it compiled, and whether it faulted. Most revisions of a
/// scene keep the integrator, so what is known of one holds for the next.
class BuildState {
public:
    /// That revision is about to be rendered.
    void follow(const Scene& scene, protocol::Revision revision);
    /// Forgets a failed build or a fault.
    void retry();

    // Each is false, and has no effect, if that revision had another integrator or the news is old.
    bool note_compiling(protocol::Revision revision);
    bool note_report(protocol::Revision revision, const BuildReport& report);
    bool note_fault(protocol::Revision revision, const Fault& fault);
    void note_stop() { compiling_ = false; }

    bool compiling() const { return compiling_; }
    /// Nothing until the build has ended, or if the integrator needs none.
    const std::optional<BuildReport>& report() const { return report_; }
    bool failed() const { return report_ && !report_->succeeded; }
    const std::optional<Fault>& fault() const { return fault_; }
    /// Those of the last build of this file that succeeded.
    const std::vector<KernelParameter>& parameters() const { return parameters_; }

    /// Whether the integrator is not to be run again as it is.
    bool halted() const { return failed() || fault_; }
    /// Whether that would still be so with this scene.
    bool halts(const Scene& scene) const;

    /// "ao.cu", "the path tracer".
    QString subject() const;
    /// "Compiling ao.cu…", "ao.cu did not compile" or "ao.cu was stopped". Empty if it is free to render.
    QString hindrance() const;
    /// The first error or the fault, after its file's name and line. It must be halted.
    QString cause() const;

private:
    bool same_code(const Scene& scene) const;
    bool same_run(const Scene& scene) const;

    Integrator integrator_ = Integrator::Path;
    Kernel kernel_;
    protocol::Revision code_since_ = 0; ///< the first with these sources and this build
    protocol::Revision run_since_ = 0;  ///< and with these parameters
    bool compiling_ = false;
    std::optional<BuildReport> report_;
    std::optional<Fault> fault_;
    std::vector<KernelParameter> parameters_;
};

} // namespace raystack::gui
