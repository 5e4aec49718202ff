#include "compare/differences_panel.h"

#include "look/controls.h"
#include "panels/row_view.h"
#include "report/compare_report.h"
#include "style/label.h"
#include "style/text.h"
#include "style/theme.h"

#include <QCheckBox>
#include <QMenu>
#include <QProgressBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace raystack::gui {
namespace {

QToolButton* make_framed_button(const QString& id, QAction* action) {
    auto* button = new QToolButton;
    button->setObjectName(id);
    button->setProperty("framed", true);
    if (action != nullptr) button->setDefaultAction(action);
    return button;
}

QString pixel_text(Pixel pixel) {
    return QString("%1, %2").arg(pixel.x).arg(pixel.y);
}

} // namespace

DifferencesPanel::DifferencesPanel(Session& session, FrameComparison& comparison, Layers& layers,
                                   const QList<QAction*>& choices, QAction* again, QAction* close)
    : Panel(session.inspection(), Needs::Nothing, {}), comparison_(comparison),
      map_(make_tick_box("differences.map", "Show map", "Show where they differ, over the picture")),
      sides_(new Label("differences.sides", Tone::Dim)), verdict_(new Label("differences.verdict")),
      detail_(new Label("differences.detail", Tone::Dim)), progress_(new QProgressBar),
      causes_(new RowView("differences.causes", {{"Pixels", 60}, {"Cause"}, {"Line", 140}, {"Up to", 64}})),
      regions_(
          new RowView("differences.regions", {{"Off by", 104}, {"Sigmas", 62}, {"Region"}, {"Plainest on"}})),
      gap_(new QWidget) {
    QToolButton* choose = make_framed_button("differences.choose", nullptr);
    choose->setText("Compare Frame…");
    choose->setToolTip("Choose what to compare the frame with");
    choose->setPopupMode(QToolButton::InstantPopup);
    choose->setMenu(new QMenu(choose));
    choose->menu()->setToolTipsVisible(true);
    choose->menu()->addActions(choices);
    verdict_->setFont(bold_font());
    for (Label* label : {sides_, verdict_, detail_}) {
        label->setWordWrap(true);
        label->setContentsMargins(8, 0, 8, 3);
    }
    progress_->setTextVisible(false);
    progress_->setFixedSize(120, 6);
    QHBoxLayout* row =
        make_control_row({choose, make_framed_button("differences.again", again),
                          make_framed_button("differences.close", close), nullptr, progress_, map_});
    lay_out_panel(*content(), row, {verdict_, sides_, detail_, causes_, regions_, gap_});
    for (RowView* view : {causes_, regions_})
        static_cast<QVBoxLayout*>(content()->layout())->setStretchFactor(view, 1);

    connect(&comparison, &FrameComparison::changed, this, &DifferencesPanel::refresh);
    connect(&layers, &Layers::changed, this, [this, &layers] { map_->setChecked(layers.map().has_value()); });
    connect(map_, &QCheckBox::clicked, this,
            [this, &layers](bool on) { on ? comparison_.show_map() : layers.close(); });
    connect(causes_, &RowView::chosen, this,
            [this](int index) { comparison_.go_to(comparison_.changes()->causes[index].worst); });
    connect(regions_, &RowView::chosen, this,
            [this, &session](int index) { session.pick(comparison_.bias()->regions[index].pixel); });
    refresh_with([](Change) { return QString(); });
    refresh();
}

void DifferencesPanel::refresh() {
    using State = FrameComparison::State;
    const State state = comparison_.state();
    const Changes* changes = comparison_.changes();
    const BiasReport* bias = comparison_.bias();
    const SideNames& names = comparison_.names();
    map_->setVisible(state == State::Done);
    progress_->setVisible(state == State::Running);
    progress_->setMaximum(state == State::Running && comparison_.progress() == 0 ? 0 : 100);
    progress_->setValue(static_cast<int>(100 * comparison_.progress()));
    sides_->show_text(state == State::Idle ? "" : shown_text("A is " + names.a + "; B is " + names.b + "."));
    causes_->show_rows(0, {});
    regions_->show_rows(0, {});
    causes_->setVisible(changes != nullptr && !changes->causes.empty());
    regions_->setVisible(bias != nullptr && bias->biased());
    gap_->setVisible(causes_->isHidden() && regions_->isHidden());

    if (changes != nullptr) {
        list_causes(*changes);
    } else if (bias != nullptr) {
        list_regions(*bias);
    } else {
        verdict_->show_text(state == State::Running ? comparison_.status() + "…" : comparison_.status());
        verdict_->set_tone(state == State::Failed ? Tone::Warning : Tone::Normal);
        detail_->show_text(
            state != State::Idle
                ? ""
                : "Compare the frame with another build or device, to see which pixels change and "
                  "why; or with the path tracer, to see where an integrator is biased.");
    }
    if (state != State::Outdated) return;
    verdict_->setText("Out of date: " + verdict_->text());
    verdict_->set_tone(Tone::Dim);
}

void DifferencesPanel::list_causes(const Changes& changes) {
    verdict_->show_text(shown_text(verdict_of(changes)));
    verdict_->set_tone(changes.changed == 0 ? Tone::Good : Tone::Warning);
    const QString which = changes.explained() == changes.changed
                              ? "them all"
                              : QString("the %1 that changed most").arg(changes.explained());
    detail_->show_text(changes.causes.empty()
                           ? QString("Both gave the same bits at %1 spp.").arg(changes.samples)
                           : QString("The causes of %1, at %2 spp:").arg(which).arg(changes.samples));
    causes_->show_rows(changes.causes.size(), [causes = changes.causes](int index) {
        const Cause& worst = causes[index].worst;
        const QColor ink = worst.kind == Cause::Kind::Rounding ? colors::dim : colors::text;
        return Row{{{QString::number(causes[index].pixels.size())},
                    {shown_text(worst.what.empty() ? describe(worst) : worst.what), ink},
                    {worst.site.line > 0 ? shown_place(worst.site) : "", ink},
                    {shown_text(change_text(worst.change)), colors::dim}},
                   QString::fromStdString(text_report(worst, {})).trimmed()};
    });
}

void DifferencesPanel::list_regions(const BiasReport& report) {
    verdict_->show_text(shown_text(verdict_of(report)));
    verdict_->set_tone(report.biased() ? Tone::Warning : Tone::Good);
    detail_->show_text(shown_text(frame_text(report) + ". " + sensitivity_text(report) + "."));
    regions_->show_rows(report.regions.size(), [regions = report.regions](int index) {
        const BiasedRegion& region = regions[index];
        const auto [x, y, width, height] = region.bounds;
        const QColor ink = region.ratio()[region.channel] < 1 ? colors::axes[2] : colors::active;
        return Row{{{shown_text(bias_text(region)), region.finite ? ink : colors::bad},
                    {shown_text(sigmas_text(region)), colors::dim},
                    {QString("%1×%2 at ").arg(width).arg(height) + pixel_text({x, y})},
                    {region.object.empty() ? pixel_text(region.pixel) : shown_text(region.object)}},
                   region.finite ? shown_text("A has " + to_short_text(region.mean) + ", and B " +
                                              to_short_text(region.reference))
                                 : "A sample here is a NaN or an infinity"};
    });
}

} // namespace raystack::gui
