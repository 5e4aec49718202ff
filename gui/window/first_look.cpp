#include "window/first_look.h"

#include "model/session.h"
#include "window/dock.h"

namespace raystack::gui {
namespace {

std::optional<FindingKind> selected_finding(const Inspection& inspection) {
    if (inspection.stop() == nullptr) return {};
    const Event& event = inspection.track()->events[inspection.step()];
    if (event.kind != EventKind::Finding) return {};
    return static_cast<FindingKind>(event.words[probe::Kind]);
}

bool concerns_slots(const Inspection& inspection, FindingKind kind) {
    if (kind == FindingKind::StackOverflow || kind == FindingKind::StackUnderflow) return true;
    return (kind == FindingKind::UnsetRead || kind == FindingKind::OutOfBounds) &&
           snapshot_before(*inspection.capture(), *inspection.track(), inspection.step());
}

/// Whether the step before the selected one is a value that a loop has watched before.
bool follows_loop(const Inspection& inspection) {
    const std::size_t index = stop_at(inspection.timeline(), inspection.step());
    if (index == 0 || inspection.ray() != nullptr) return false;
    const Stop& before = inspection.timeline()[index - 1];
    return before.earlier && inspection.track()->events[before.step].kind == EventKind::Value;
}

void reveal_explanation(Session& session, const QWidget& window) {
    const Inspection& inspection = session.inspection();
    const std::optional<ProgramRun>& run = inspection.capture()->program;
    const std::optional<FindingKind> kind = selected_finding(inspection);
    const bool about_program = run && ((inspection.ray() == nullptr && session.program().active()) ||
                                       !run->histories.empty() || !run->movements.empty());
    const bool about_stack =
        inspection.analysed()->findings.empty() || (kind && concerns_slots(inspection, *kind));
    for (const char* name : {about_program ? "program" : "ray_tree", about_stack ? "ray_stack" : "findings",
                             kind && follows_loop(inspection) ? "value_history" : "values", "source"})
        find_dock(window, name)->reveal();
}

} // namespace

void arrange_first_looks(Session& session, QWidget& window) {
    const auto awaited = std::make_shared<bool>(false);
    const Inspection& inspection = session.inspection();
    QObject::connect(&session.document(), &Document::replaced, &window,
                     [&session, awaited] { *awaited = !session.document().scene(); });
    QObject::connect(&session.program(), &Program::started, &window, [&window, awaited] {
        if (*awaited) find_dock(window, "program")->reveal();
    });
    QObject::connect(&session.program(), &Program::settled, &window, [awaited] { *awaited = false; });
    QObject::connect(&inspection, &Inspection::capture_changed, &window, [&, awaited] {
        if (!*awaited || inspection.capture() == nullptr) return;
        // A program's first run names its findings, and the next one captures the first of them.
        *awaited = session.program().active() && !inspection.analysed()->findings.empty();
        reveal_explanation(session, window);
    });
}

} // namespace raystack::gui
