#include "find/findings_panel.h"

#include "look/controls.h"
#include "panels/row_view.h"
#include "report/find_report.h"
#include "style/label.h"
#include "style/text.h"
#include "style/theme.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace raystack::gui {

namespace {

QString whereabouts(const Finding& finding) {
    QStringList parts;
    if (finding.pixel) parts << QString("pixel %1, %2").arg(finding.pixel->x).arg(finding.pixel->y);
    if (finding.sample) parts << QString("sample %1").arg(*finding.sample);
    if (finding.index)
        parts << QString("thread %1 of %2").arg(*finding.index).arg(shown_text(finding.kernel));
    return parts.empty() ? QString() : " First in " + parts.join(", ") + ".";
}

QString sentence_for(const Finding& finding) {
    const QString lead = finding.lead ? ", " + shown_text(describe_lead(*finding.lead)) : QString();
    const bool cut_short = finding.index && finding.count > probe::recorded_per_finding;
    const QString marks =
        cut_short
            ? QString(" Only %1 of them are marked.").arg(QLocale().toString(probe::recorded_per_finding))
            : "";
    return shown_text(finding.message) + lead + "." + whereabouts(finding) + marks;
}

} // namespace

FindingsPanel::FindingsPanel(Session& session, FrameScan& scan)
    : Panel(session.inspection(), Needs::Nothing, {}), session_(session), scan_(scan),
      status_(new Label("findings.status")), button_(new QPushButton),
      view_(new RowView("findings", {{"Kind", 116}, {"Line"}, {"Count", 60}})),
      detail_(new Label("findings.detail")) {
    status_->allow_clipping();
    view_->setTextElideMode(Qt::ElideMiddle);
    button_->setObjectName("findings.scan");
    button_->setToolTip("Render the frame again with every thread checking what it watches (F9)");
    detail_->setWordWrap(true);
    detail_->setContentsMargins(8, 4, 8, 5);
    lay_out_panel(*content(), make_control_row({status_, nullptr, button_}), {view_});
    content()->layout()->addWidget(detail_);

    const auto reload = [this] { request_refresh(Change::Capture); };
    connect(&scan, &FrameScan::changed, this, reload);
    connect(&session.render(), &LiveRender::changed, this, [this] { button_->setEnabled(scan_.can_scan()); });
    connect(&session.inspection(), &Inspection::step_changed, this, &FindingsPanel::follow_step);
    connect(button_, &QPushButton::clicked, this,
            [this] { scan_.scanning() ? scan_.stop() : scan_.start(); });
    connect(view_, &RowView::chosen, this, [this](int row) {
        chosen_ = row;
        explain();
        session_.land_on(Finding(shown_[row])); // a copy, since landing may list them anew
    });
    refresh_with([this](Change change) {
        if (change == Change::Capture) refresh();
        return QString();
    });
}

void FindingsPanel::refresh() {
    const std::optional<Finding> was = chosen_ ? std::optional(shown_[*chosen_]) : std::nullopt;
    shown_ = scan_.findings();
    const auto same = std::ranges::find_if(shown_, [&](const Finding& finding) {
        return was && finding.kind == was->kind && finding.site == was->site;
    });
    chosen_ = same != shown_.end() ? std::optional<std::size_t>(same - shown_.begin()) : std::nullopt;

    view_->show_rows(shown_.size(), [this](int row) {
        const Finding& finding = shown_[row];
        return Row{{{shown_text(name_of(finding.kind)), colors::bad},
                    {shown_place(finding.site)},
                    {QLocale().toString(qulonglong{finding.count}), colors::dim}},
                   sentence_for(finding)};
    });
    view_->select_row(chosen_);
    status_->setText(scan_.status());
    status_->set_tone(scan_.is_clean() ? Tone::Good : Tone::Normal);
    button_->setText(scan_.scanning() ? "Stop" : "Scan");
    button_->setVisible(session_.document().scene() != nullptr);
    button_->setEnabled(scan_.can_scan());
    explain();
    follow_step();
}

void FindingsPanel::follow_step() {
    if (inspection().stop() == nullptr || view_->choosing()) return;
    const Event& event = inspection().track()->events[inspection().step()];
    const auto here = std::ranges::find_if(shown_, [&](const Finding& finding) {
        return event.kind == EventKind::Finding &&
               finding.kind == static_cast<FindingKind>(event.words[probe::Kind]) &&
               finding.site == *inspection().site();
    });
    if (here == shown_.end()) return;
    chosen_ = here - shown_.begin();
    view_->select_row(chosen_);
    explain();
}

void FindingsPanel::explain() {
    detail_->set_tone(shown_.empty() ? Tone::Dim : Tone::Normal);
    if (!shown_.empty())
        detail_->show_text(sentence_for(shown_[chosen_.value_or(0)]));
    else
        detail_->show_text(scan_.is_clean()
                               ? ""
                               : "A scan looks in every sample for NaN, infinity, negative light or pdf, "
                                 "self-intersection, stack faults and failed checks.");
}

} // namespace raystack::gui
